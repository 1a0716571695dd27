import { expect, test } from "vitest";
import { lowerIsBetter, presets, resolveOptions } from "../index.ts";
import { scoreSpecSchema } from "./schema.ts";

test("each of the 13 presets resolves to options that resolve to themselves", () => {
  expect(Object.keys(presets)).toHaveLength(13);
  for (const name of Object.keys(presets)) expect(resolveOptions(resolveOptions(name))).toEqual(resolveOptions(name));
});

test("extends starts from a preset, and takes only what suits the kind", () => {
  expect(resolveOptions({ extends: "distemist/linking", labels: ["P"], primary: "p.recall" })).toMatchObject({
    outsideGazetteer: "drop-both",
    primary: "P.recall",
  });
  expect(resolveOptions({ extends: "distemist/linking", kind: "ranked-codes" })).toMatchObject({
    labels: [],
    primary: "map",
  });
});

test.each([
  ["distemist/linkin", [], "Did you mean distemist/linking?"],
  ["constructor", [], "no preset"],
  [null, [], "Expected a preset's name"],
  [{ kind: "mentions", lables: ["A"] }, ["lables"], "Did you mean labels?"],
  [{ labels: ["A"] }, ["kind"], "Give a kind"],
  [{ kind: "mentions" }, ["labels"], "needs labels"],
  [{ kind: "mentions", labels: "A" }, ["labels"], "a list"],
  [{ kind: "mentions", labels: ["A", "a"] }, ["labels"], "twice"],
  [{ extends: "symptemist/ner", primary: "overlap_f1" }, ["primary"], "never the primary"],
  [{ extends: "symptemist/ner", primary: "X.f1" }, ["primary"], "not one of the labels"],
  [{ extends: "symptemist/ner", outsideGazetteer: "drop-run" }, ["outsideGazetteer"], "no meaning"],
])("%j is refused by its key", (spec, path, words) => {
  expect(scoreSpecSchema.safeParse(spec).error?.issues).toMatchObject([
    { path, message: expect.stringContaining(words) },
  ]);
});

test.each([
  [{ dropLabels: ["UNCLEAR", "proteinas"] }, ["NORMALIZABLES", "NO_NORMALIZABLES"], ["UNCLEAR", "proteinas"]],
  [{ labels: ["UNCLEAR"] }, ["UNCLEAR"], []],
  [{ labels: ["A", "B"], dropLabels: ["B"] }, ["A"], ["B"]],
])("a label can move between scored and dropped: %j", (own, labels, dropLabels) => {
  expect(resolveOptions({ extends: "pharmaconer/ner", ...own })).toMatchObject({ labels, dropLabels });
});

test("errors and auc are better when lower", () => {
  expect(["auc", "median_error_km", "A.fn", "f1", "accuracy_at_161km"].map(lowerIsBetter)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});
