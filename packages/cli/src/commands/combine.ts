import type { Command } from "commander";
import { formatOption, wholeNumber, withReferenceOptions } from "./analysis-options.ts";
import { asOption } from "./shared-options.ts";

export function addCombine(program: Command): void {
  const command = program
    .command("combine")
    .description("combine runs by voting, into one run or a silver corpus")
    .argument("<run...>", "the runs; each has one vote for each item that it predicts")
    .addOption(asOption())
    .option("--votes <n>", "keep the items with at least so many votes", wholeNumber)
    .option("--out <path>", "where to write them: a file, or a folder for brat and pubannotation")
    .addOption(formatOption("--format <format>", "how to write them").default("table"))
    .option("--gold <path>", "print the scores for each number of votes")
    .option("--background", "write only the documents that are not scored; needs --gold");
  withReferenceOptions(command)
    .option("--json", "print the counts and scores as JSON")
    .addHelpText(
      "after",
      `
Examples:
  goldrun combine --as distemist/entities --votes 2 --out voted.tsv a.tsv b.tsv c.tsv
  goldrun combine --as distemist/entities --gold test.tsv a.tsv b.tsv c.tsv`,
    )
    .action(async (runs, flags) => (await import("../offline/combine.ts")).runCombine(runs, flags));
}
