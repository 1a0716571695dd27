import { expect, test } from "vitest";
import { readScriptScores } from "./script-scores.ts";

const read = (text: string) => readScriptScores(Buffer.from(text));

test.each([
  "f1: 0.5\nerror: 1e-3\n",
  "\ufeff\r\nf1:0.5\r\n\r\n error :\t.001",
  '{"f1": 0.5, "error": 0.001}',
  '\ufeff{"metrics": {"f1": 0.5, "error": 0.001}, "problems": []}',
])("%j gives its scores", (text) => {
  expect(read(text).metrics).toEqual({ f1: 0.5, error: 0.001 });
});

test.each([
  ["f1: 0,5", "Line 1"],
  ["f1: 0.5\nerror: nan", "Line 2"],
  ["f1: 1e999", "Line 1"],
  ["f1:", "Line 1"],
  ["f1: 0.5\nf1: 0.6", "second time"],
  ['{"f1": NaN}', "not JSON"],
  ['{"f1": "0.5"}', "f1 is not a number"],
  ["", "no score"],
])("%j is refused", (text, reason) => {
  expect(() => read(text)).toThrow(reason);
});
