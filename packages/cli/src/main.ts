import { addBaseline } from "./commands/baseline.ts";
import { addCombine } from "./commands/combine.ts";
import { addCompare } from "./commands/compare.ts";
import { addCorpus } from "./commands/corpus.ts";
import { addDemo } from "./commands/demo.ts";
import { addErrors } from "./commands/errors.ts";
import { addKeepingCommands } from "./commands/keeping.ts";
import { addReport } from "./commands/report.ts";
import { addScore } from "./commands/score.ts";
import { addServeCommands } from "./commands/serve.ts";
import { addTakingPart } from "./commands/taking-part.ts";
import { addTask } from "./commands/task.ts";
import { addValidate } from "./commands/validate.ts";
import { runProgram } from "./program.ts";

// Each file in `commands/` declares its options at once and imports its work only when it runs.
await runProgram((program) => {
  program.commandsGroup("Taking part:");
  addTakingPart(program);
  program.commandsGroup("Organizing and hosting:");
  addDemo(program);
  addTask(program);
  addServeCommands(program);
  addKeepingCommands(program);
  program.commandsGroup("Offline, with no site:");
  addScore(program);
  addValidate(program);
  addCompare(program);
  addCombine(program);
  addErrors(program);
  addReport(program);
  addCorpus(program);
  addBaseline(program);
});
