import {
  type AnyAnnotations,
  anyAnnotations,
  type Limits,
  readTexts,
  SCORER_VERSION,
  type SourceFile,
  type TextFile,
  type Texts,
  UnusableInput,
} from "@goldrun/scoring";
import { type Derivation, hashOfBytes } from "../../derivations/derivation.ts";
import type { NamedBlob } from "../../files/store-file.ts";
import { answeredInRecords, isNumber } from "./answered-records.ts";
import { Answers } from "./answers.ts";
import { taggedTexts } from "./tagged-texts.ts";
import { MANY, Tally } from "./tally.ts";
import { textOf, unpack } from "./unpack.ts";

export interface DownloadSummary {
  /** Those that it annotates. */
  documents: string[];
  /** Those that its tables and BRAT name, whatever they say of them. */
  named: string[];
  /** The hashes of the given golds that it is, or holds byte for byte. */
  golds: string[];
  /** The first file in it that could hold annotations unseen. */
  unread?: string;
  /** The file at which it ran past the most that is searched. */
  cutShort?: string;
}

/** Of one download, so that a corpus stays within a worker's time and memory. Tables and BRAT are read whole. */
const MOST_SEARCHED = 30e6;

const isPlainText = ({ name }: SourceFile): number => Number(name.endsWith(".txt"));
const isBinary = (text: string): boolean => text.slice(0, 8000).split("\0").length > 10;
const asText = (file: SourceFile): TextFile => ({ name: file.name, text: textOf(file) });

/** The documents that the tables and BRAT files in this source name. */
export function annotatedDocuments(source: SourceFile, limits: Limits): string[] {
  return [...new Set(unpack(source, limits).files.flatMap((file) => anyAnnotations(asText(file), limits).documents))];
}

function usableTexts(source: SourceFile, limits: Limits): Texts[] {
  try {
    return [readTexts(source, limits)];
  } catch (error) {
    // The board's own summary says what is wrong with them.
    if (error instanceof UnusableInput) return [];
    throw error;
  }
}

/** What is called a code or a class counts, right or wrong. With no header it could be metadata, so it must match the gold. */
function noteRows(table: AnyAnnotations, answers: Answers, { mentioned, words }: Tally): void {
  // A few numbered rows are more likely a list of the classes.
  const isCalledAnswers = table.hasHeader && (table.documents.length >= MANY || !table.documents.every(isNumber));
  for (const { document, start, end, label, code, class: given } of table.annotations()) {
    const cells = [label, code, given].flatMap((cell) => cell?.toLowerCase() ?? []);
    const answer = answers.named(document);
    if (cells.length === 0) continue;
    if (start !== undefined) mentioned.note(document, `${start} ${end}`);
    else if (isCalledAnswers) mentioned.note(document, cells.join(" "));
    if (start === undefined && answer) words.note(answer, cells, isNumber(document));
  }
}

/** A file annotates the documents in which it marks mentions, and those whose answers it holds. */
export function summarize(
  download: SourceFile,
  hidden: { golds: SourceFile[]; texts: SourceFile[] },
  limits: Limits,
): DownloadSummary {
  const golds = hidden.golds.map((gold) => ({ gold, files: unpack(gold, limits).files }));
  const answers = new Answers(
    golds.flatMap(({ files }) => files.flatMap((file) => [...anyAnnotations(asText(file), limits).annotations()])),
    hidden.texts.flatMap((texts) => usableTexts(texts, limits)),
  );
  const { files, containers, unread } = unpack(download, limits);
  let cutShort: string | undefined;
  let left = MOST_SEARCHED;
  const named = new Set<string>();
  const [ofTables, ofEachDocument] = [new Tally(answers), new Tally(answers)];
  const documents = files
    .toSorted((a, b) => isPlainText(a) - isPlainText(b))
    .flatMap((file) => {
      const { name, text } = asText(file);
      const table = anyAnnotations({ name, text }, limits);
      for (const document of table.documents) named.add(document);
      // With no gold to compare with, any row could be an answer.
      if (answers.size === 0) return table.documents;
      noteRows(table, answers, ofTables);
      if (isBinary(text)) return [];
      if (text.length > left) cutShort ??= name;
      const searched = text.slice(0, left);
      left -= searched.length;
      return [
        ...answeredInRecords({ name, text: searched }, answers, ofEachDocument),
        ...taggedTexts(searched, answers),
      ];
    });

  const held = new Set([...containers, ...files].map(({ bytes }) => hashOfBytes(bytes)));
  const isHeld = ({ bytes }: SourceFile): boolean => held.has(hashOfBytes(bytes));
  // Gold that is an archive may come packed anew.
  const whole = golds.filter(({ gold, files }) => isHeld(gold) || (files.length > 0 && files.every(isHeld)));
  return {
    documents: [...new Set([...documents, ...ofTables.documents(), ...ofEachDocument.documents()])].sort(),
    named: [...named].sort(),
    golds: whole.map(({ gold }) => hashOfBytes(gold.bytes)),
    unread,
    cutShort,
  };
}

export const summarizeDownload: Derivation<
  { file: NamedBlob; golds: NamedBlob[]; texts: NamedBlob[]; limits: Limits },
  DownloadSummary
> = {
  name: "summarize-download",
  version: `7/${SCORER_VERSION}`,
  lane: "fast",
  async compute({ file, golds, texts, limits }, { read }) {
    const hidden = { golds: await Promise.all(golds.map(read)), texts: await Promise.all(texts.map(read)) };
    return summarize(await read(file), hidden, limits);
  },
};
