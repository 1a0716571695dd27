import { type Command, Option } from "commander";
import { formatOption, wholeNumber } from "./analysis-options.ts";
import { asOption, collect, example, geonamesOption, jsonOption } from "./shared-options.ts";

const work = (): Promise<typeof import("../offline/corpus.ts")> => import("../offline/corpus.ts");

export function addCorpus(program: Command): void {
  const corpus = program
    .command("corpus")
    .description("describe, compare, convert, map and transfer annotations")
    .addHelpText("after", example("corpus stats Train=train.zip Test=test.zip"));
  const tool = (name: string, description: string, call: string): Command =>
    corpus
      .command(name)
      .description(description)
      .addOption(asOption().makeOptionMandatory(false))
      .option("--texts <path>", "the texts, once for each file or folder (default: those beside BRAT files)", collect)
      .addOption(jsonOption())
      .addHelpText(
        "after",
        `\nExample:\n  goldrun corpus ${name} ${call}\n\nWith no --as, the annotations are mentions with any labels.`,
      );
  const writer = (name: string, description: string, call: string): Command =>
    tool(name, description, call)
      .argument("<annotations>", "a file, a folder or a zip")
      .requiredOption("--out <path>", "a file, or a new folder for brat and pubannotation")
      .addOption(formatOption("--to <format>", "the format to write (default: by the ending of --out)"));

  tool("stats", "count documents, sentences, tokens, mentions and codes", "--out stats Train=train.zip Test=test.zip")
    .argument("<split...>", "each split's annotations, as PATH or NAME=PATH")
    .option("--codes <file>", "a gazetteer, for the names of codes")
    .option("--top <n>", "how many of the most frequent mentions and codes", wholeNumber, 20)
    .option("--out <folder>", "write the tables and figures as LaTeX, Markdown, CSV, SVG and a page")
    .action(async (splits, flags) => (await work()).runStatistics(splits, flags));

  tool("agreement", "measure the agreement between annotators", "--out agreement first/ second/")
    .argument("<annotator...>", "each annotator's annotations, as PATH or NAME=PATH")
    .option("--documents <file>", "the documents that all worked on (default: those that both of a pair name)")
    .addOption(geonamesOption())
    .option("--out <folder>", "write the tables, with every disagreement")
    .action(async (annotators, flags) => (await work()).runAgreement(annotators, flags));

  writer("convert", "convert between tables, BRAT and CoNLL BIO", "--texts texts.zip --out run.tsv tagged.conll")
    .addOption(
      new Option("--from <format>", "the format to read (default: by the files' endings)").choices([
        "table",
        "brat",
        "conll",
      ]),
    )
    .action(async (path, flags) => (await work()).runConvert(path, flags));

  writer("map", "replace codes through a table of mappings", "--map snomed-icd.tsv --out icd.tsv train.tsv")
    .requiredOption("--map <file>", "a table with a header and a row for each mapping")
    .option("--from-column <name>", "the column with the present codes", "from")
    .option("--to-column <name>", "the column with the new codes", "to")
    .action(async (path, flags) => (await work()).runMap(path, flags));

  writer(
    "transfer",
    "carry annotations over to translated texts",
    "--translated en/ --translations en.tsv --out en-gold.tsv gold.tsv",
  )
    .requiredOption("--translated <path>", "the translated texts, named as the originals are")
    .requiredOption("--translations <file>", "a table of text, translation and, if you have it, lemma")
    .option("--missing <file>", "write the mentions that were not found, with the reason")
    .action(async (path, flags) => (await work()).runTransfer(path, flags));
}
