import { addScore } from "../commands/score.ts";
import { addValidate } from "../commands/validate.ts";
import { runProgram } from "../program.ts";

/** The program with only `score` and `validate`. It is built into one script, `dist/scorer.cjs`. */
export function run(argv: string[]): Promise<void> {
  return runProgram((program) => {
    addScore(program);
    addValidate(program);
  }, argv);
}
