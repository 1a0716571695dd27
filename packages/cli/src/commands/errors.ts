import { type Command, Option } from "commander";
import { trainOption, wholeNumber, withReferenceOptions } from "./analysis-options.ts";
import { asOption, collect, example } from "./shared-options.ts";

export function addErrors(program: Command): void {
  const command = program
    .command("errors")
    .description("show where a run went wrong, or what several runs agree on against the gold")
    .argument("[run...]", "the run, or one run of each team")
    .addOption(asOption())
    .requiredOption("--gold <path>", "the gold")
    .option("--run <path>", "the run, as goldrun score takes it", collect);
  withReferenceOptions(command)
    .addOption(trainOption())
    .addOption(
      new Option("--set <name>", "of an end-to-end task, in place of its mentions").choices([
        "geonames",
        "pluscodes",
        "snomed",
        "classification",
      ]),
    )
    .option("--top <n>", "how many rows of each list to print", wholeNumber, 15)
    .option("--out <folder>", "write pages and CSV with every error; with --texts, each document is marked")
    .option("--json", "print the analysis as JSON")
    .addHelpText(
      "after",
      example("errors --as distemist/entities --gold test.tsv --texts texts.zip --out errors run.tsv"),
    )
    .action(async (runs, flags) =>
      (await import("../offline/errors.ts")).runErrors([...(flags.run ?? []), ...runs], flags),
    );
}
