import type { Command } from "commander";
import { asOption, codesOption, collect, documentsOption, geonamesOption, limitOption } from "./shared-options.ts";

export function addScore(program: Command): void {
  program
    .command("score")
    .description("score a run against gold, offline")
    .addOption(asOption())
    .requiredOption("--gold <path>", "the gold: a table or BRAT, as a file, a folder or a zip")
    .requiredOption("--run <path>", "the run, in any of the same forms")
    .option("--texts <path>", "the released texts, to check documents and offsets against")
    .addOption(documentsOption())
    .addOption(codesOption())
    .addOption(geonamesOption())
    .option("--train <path>", "training data, for slices; give it once for each file", collect)
    .addOption(limitOption())
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      `
Example:
  goldrun score --as distemist/entities --gold test.tsv --run run.tsv --texts texts.zip

Exits with 0 if the run is scored, 1 if it is rejected, and 2 for a wrong call or unusable gold.`,
    )
    .action(async (flags) => (await import("../offline/scoring.ts")).runScore(flags));
}
