#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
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
import { example } from "./commands/shared-options.ts";
import { addTakingPart } from "./commands/taking-part.ts";
import { addTask } from "./commands/task.ts";
import { addValidate } from "./commands/validate.ts";
import { EXIT, isWrongCall } from "./wrong-call.ts";

const STATUSES = `
Exit status: 0 done; ${EXIT.refused} the run or task is refused; ${EXIT.wrongCall} a wrong call; ${EXIT.unfinished} no answer yet, or a fault.`;

let wantsJson = false;

// Commands that are made with `program.command` inherit these settings. Commander suggests a spelling after a typo.
const program = new Command("goldrun")
  .description("Run shared tasks: score runs, host a site, take part in one.")
  .version(manifest.version)
  .enablePositionalOptions()
  .addHelpText("after", example("demo", "login https://tasks.example.org", "submit distemist/entities run.tsv"))
  .addHelpText("afterAll", STATUSES)
  .hook("preAction", (_program, command) => {
    wantsJson = Boolean(command.opts().json);
  })
  .showHelpAfterError("Add --help for the options and an example.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.wrongCall));

// Each file in `commands/` declares its options at once and imports its work only when it runs.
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

try {
  await program.parseAsync();
} catch (error) {
  if (!isWrongCall(error)) {
    // Node's own status for this is 1, which a script would take for a rejected run.
    console.error(error);
    process.exit(EXIT.unfinished);
  }
  console.error(error.message);
  if (wantsJson && error.problem) console.log(JSON.stringify(error.problem, null, 2));
  process.exitCode = error.exitCode ?? EXIT.wrongCall;
}
