import { type Command, InvalidArgumentError, Option } from "commander";
import { codesOption, collect, documentsOption, geonamesOption } from "./shared-options.ts";

export function wholeNumber(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Expected a whole number, from 1.");
}

export function formatOption(flags: string, description: string): Option {
  return new Option(flags, description).choices(["table", "brat", "conll", "pubannotation"]);
}

/** What runs are scored against, besides `--as` and `--gold`. */
export function withReferenceOptions(command: Command): Command {
  return command
    .option("--texts <path>", "the released texts")
    .addOption(documentsOption())
    .addOption(codesOption())
    .addOption(geonamesOption());
}

export function trainOption(): Option {
  return new Option("--train <path>", "training data; give it once for each file").argParser(collect);
}
