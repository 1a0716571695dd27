import { existsSync } from "node:fs";
import { type Corpus, type Loss, readConll } from "@goldrun/analysis";
import {
  defaultLimits,
  type FileOptions,
  isError,
  readAnnotations,
  readingInput,
  readTextFiles,
  readTexts,
  type Texts,
  textsBesideBrat,
  UnusableInput,
} from "@goldrun/scoring";
import { formatProblems } from "../problems.ts";
import { loadOptions } from "../score-spec.ts";
import { readSource } from "../sources.ts";
import { WrongCall } from "../wrong-call.ts";
import { namedPaths } from "./analysis-inputs.ts";

export const conllEnding = /\.(?:conll\w*|bio|iob2?)$/i;

export async function fileOptions(as: string | undefined): Promise<FileOptions> {
  return as ? loadOptions(as) : { kind: "mentions" };
}

export function readAllTexts(paths: string[] | undefined): Texts | undefined {
  if (!paths) return undefined;
  const all = new Map<string, string>();
  for (const path of paths) {
    for (const [name, text] of readTexts(readSource(path))) {
      if ((all.get(name) ?? text) !== text)
        throw new WrongCall(`${path} has another text for ${JSON.stringify(name)} than an earlier --texts.`);
      all.set(name, text);
    }
  }
  return all;
}

/** The texts that lie beside BRAT files, if any do. */
export function textsOf(path: string): Texts | undefined {
  const beside = readingInput("texts", () => textsBesideBrat(readSource(path), defaultLimits));
  return beside.length > 0 ? new Map(beside) : undefined;
}

/** Warnings, such as of rows that are left out, go to standard error. */
export function readCorpus(path: string, options: FileOptions, texts?: Texts): Corpus {
  const { annotations, documents, problems } = readAnnotations(readSource(path), options);
  if (problems.some(isError)) throw new UnusableInput("annotations", problems);
  if (documents.length === 0) throw new WrongCall(`${path} holds no annotations. Expected a table or BRAT files.`);
  process.stderr.write(formatProblems(problems));
  return { annotations, documents, texts: texts ?? textsOf(path) };
}

/** Undefined if `path` holds no CoNLL, going by `from` or else by its files' endings. */
export function readTagged(
  path: string,
  from: string | undefined,
  texts?: Texts,
): { corpus: Corpus; losses: Loss[] } | undefined {
  if (from && from !== "conll") return undefined;
  const source = readSource(path);
  if (!from && "bytes" in source && !conllEnding.test(path) && !/\.zip$/i.test(path)) return undefined;
  const files = readTextFiles("annotations", source, (name) => conllEnding.test(name));
  if (files.length > 0) return readConll(files, texts);
  return from ? readConll(readTextFiles("annotations", source), texts) : undefined;
}

/** Arguments of the form PATH or NAME=PATH. */
export function namedArguments(given: string[]): { name: string; path: string }[] {
  return namedPaths(given).map((one) => {
    const [, name, path] = /^([^=]+)=(.+)$/.exec(one.path) ?? [];
    return name && path && !existsSync(one.path) ? { name, path } : one;
  });
}
