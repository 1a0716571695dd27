#!/usr/bin/env node
import { Command } from "commander";
import { addBaseline } from "./commands/baseline.ts";
import { addCombine } from "./commands/combine.ts";
import { addCompare } from "./commands/compare.ts";
import { addCorpus } from "./commands/corpus.ts";
import { addErrors } from "./commands/errors.ts";
import { addReport } from "./commands/report.ts";
import { addScore } from "./commands/score.ts";
import { addServeCommands } from "./commands/serve.ts";
import { addValidate } from "./commands/validate.ts";
import { isWrongCall } from "./wrong-call.ts";

/** 1 is kept for a run that is rejected. */
const WRONG_CALL = 2;

// Commands that are made with `program.command` inherit these settings. Commander suggests a spelling after a typo.
const program = new Command("goldrun")
  .description("Run shared tasks: score runs, host a site, take part in one.")
  .showHelpAfterError("Add --help for the options and an example.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : WRONG_CALL));

// Each file in `commands/` declares its options at once and imports its work only when it runs.
addServeCommands(program);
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
  if (!isWrongCall(error)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = error.exitCode ?? WRONG_CALL;
}
