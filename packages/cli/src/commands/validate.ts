import type { Command } from "commander";
import { asOption, codesOption, geonamesOption, limitOption } from "./shared-options.ts";

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("check a run as the site will, offline and with no gold")
    .addOption(asOption())
    .requiredOption("--run <path>", "the run: a table or BRAT, as a file, a folder or a zip")
    .option("--texts <path>", "the released texts, to check documents and offsets against")
    .addOption(codesOption())
    .addOption(geonamesOption())
    .option("--mentions <file>", "the given mentions")
    .addOption(limitOption())
    .option("--json", "print the problems as JSON")
    .addHelpText(
      "after",
      `
Example:
  goldrun validate --as symptemist/linking --run run.tsv --mentions mentions.tsv --texts texts.zip

Exits with 0 if the run would be accepted, 1 if it would be rejected, and 2 for a wrong call.`,
    )
    .action(async (flags) => (await import("../offline/scoring.ts")).runValidate(flags));
}
