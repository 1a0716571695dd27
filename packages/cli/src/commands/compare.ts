import type { Command } from "commander";
import { withReferenceOptions } from "./analysis-options.ts";
import { asOption, example } from "./shared-options.ts";

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("give runs' intervals, and test whether their differences are more than chance")
    .argument("<run...>", "the runs, each named by its file")
    .addOption(asOption())
    .requiredOption("--gold <path>", "the gold");
  withReferenceOptions(command)
    .option("--json", "print the comparison as JSON")
    .addHelpText("after", example("compare --as distemist/entities --gold test.tsv crf.tsv bert.tsv"))
    .action(async (runs, flags) => (await import("../offline/compare.ts")).runCompare(runs, flags));
}
