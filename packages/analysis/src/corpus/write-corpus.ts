import { columnsOf, type FileOptions, hasSpans, writeTable } from "@goldrun/scoring";
import { InputError } from "../input-error.ts";
import type { VotedAnnotation } from "../voting/ballot.ts";
import { type Corpus, Losses, textFiller } from "./corpus.ts";
import { writeConll } from "./write-conll.ts";
import { type Written, writeBrat, writePubAnnotation } from "./write-standoff.ts";

export const corpusFormats = ["table", "brat", "conll", "pubannotation"] as const;
export type CorpusFormat = (typeof corpusFormats)[number];

/** A table has the columns of a run of this kind, and any more that the annotations fill. */
function writeAsTable(corpus: Corpus, options: FileOptions, columns: string[]): Written {
  const rows = corpus.annotations.map(textFiller(corpus.texts)) as (VotedAnnotation & { original_code: string })[];
  const usual = columnsOf(options);
  const more = (["code", "source", "class", "votes", "original_code"] as const).filter(
    (column) => !usual.includes(column) && (columns.includes(column) || rows.some((row) => row[column])),
  );
  const losses = new Losses();
  const named = new Set(rows.map((row) => row.document));
  for (const document of corpus.documents) {
    if (!named.has(document)) losses.add("A document with no annotation, which a table cannot name", { document });
  }
  const text = new TextDecoder().decode(writeTable(rows, options, more));
  return { files: [{ name: "annotations.tsv", text }], mentions: rows.length, losses: losses.list() };
}

/** A table and CoNLL are one file, and the others a folder. A table has `columns` even when no row fills them. */
export function writeCorpus(
  corpus: Corpus,
  format: CorpusFormat,
  options: FileOptions,
  columns: "votes"[] = [],
): Written {
  if (format === "table") return writeAsTable(corpus, options, columns);
  if (!hasSpans(options)) throw new InputError(`${options.kind} has no spans, so it can only be written as a table.`);
  if (format === "brat") return writeBrat(corpus);
  if (!corpus.texts) throw new InputError(`The ${format} format holds the documents' words. Give the texts.`);
  if (format === "pubannotation") return writePubAnnotation(corpus);
  const { text, ...written } = writeConll(corpus);
  return { files: [{ name: "annotations.conll", text }], ...written };
}
