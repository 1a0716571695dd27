import { type Command, Option } from "commander";
import { trainOption, withReferenceOptions } from "./analysis-options.ts";
import { asOption } from "./shared-options.ts";

export function addReport(program: Command): void {
  const ofOneBoard = ["as", "gold", "texts", "documents", "codes", "geonames", "train"];
  const command = program
    .command("report")
    .description("write an overview paper's tables and figures as LaTeX, Markdown, CSV, SVG and a page")
    .argument("[run...]", "runs of one board, each taken as a team of its own")
    .requiredOption("--out <folder>", "where to write the report")
    .option("--runs <file>", "a table of runs: file, team, name, subtask, phase, timing, baseline, counts, left_out")
    .option("--teams <file>", "a table of teams: team, affiliation, country, sector, paper")
    .option("--title <text>", "the report's title")
    .addOption(new Option("--task <folder>", "a task folder, for all its boards").conflicts(ofOneBoard))
    .addOption(
      new Option("--from-site <task>", "fetch the report of a task that you organize from its site").conflicts([
        ...ofOneBoard,
        ...["task", "runs", "teams", "title"],
      ]),
    )
    .addOption(asOption().makeOptionMandatory(false))
    .option("--gold <path>", "the gold, for one board with no task folder");
  withReferenceOptions(command)
    .addOption(trainOption())
    .addHelpText(
      "after",
      `
Examples:
  goldrun report --from-site my-task --out report
  goldrun report --task my-task --runs runs.csv --teams teams.csv --out report
  goldrun report --as distemist/entities --gold test.tsv --out report crf.tsv bert.tsv

In either table, a column whose header ends in ? holds the answers to that question.`,
    )
    .action(async (runs, flags) =>
      flags.fromSite === undefined
        ? (await import("../offline/report.ts")).runReport(runs, flags)
        : (await import("../task/fetch-report.ts")).fetchReport(runs, flags),
    );
}
