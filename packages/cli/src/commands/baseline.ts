import type { Command } from "commander";
import { asOption, codesOption, collect, limitOption } from "./shared-options.ts";

export function addBaseline(program: Command): void {
  program
    .command("baseline")
    .description("write a built-in baseline's run, offline")
    .argument("<name>", "one of the baselines below")
    .addOption(asOption())
    .option("--train <path>", "training data: a table or BRAT; may be repeated", collect)
    .option("--train-texts <path>", "the training data's texts; BRAT brings its own")
    .option("--texts <path>", "the texts to annotate")
    .option("--mentions <file>", "the given mentions, where the sub-task gives them")
    .addOption(codesOption())
    .requiredOption("--out <file>", "where to write the run, as a tab-separated table")
    .addOption(limitOption())
    .addHelpText(
      "after",
      `
Baselines:
  find mentions   vocabulary-transfer, fuzzy-transfer, tagger
  link to codes   code-transfer, fuzzy-linker, tfidf-linker, hybrid-linker
  give classes    class-prior

Example:
  goldrun baseline tagger --as pharmaconer/ner --train train.zip --texts texts.zip --out run.tsv`,
    )
    .action(async (name, flags) => (await import("../offline/baseline.ts")).runBaseline(name, flags));
}
