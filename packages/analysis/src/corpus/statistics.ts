import { type Annotation, byName, codeParts } from "@goldrun/scoring";
import { group, sum } from "d3-array";
import { commonest } from "../counting.ts";
import { byDocument, type Corpus, isMention, mentionForm, textFiller } from "./corpus.ts";
import { sentences } from "./segments.ts";

export interface Split extends Corpus {
  name: string;
}

export interface AnnotationCounts {
  /** Documents, or for a label those that have it. */
  documents: number;
  mentions: number;
  distinctMentions: number;
  distinctCodes: number;
}

export interface SplitCounts extends AnnotationCounts {
  name: string;
  /** Null unless every document has its text. */
  sentences: number | null;
  tokens: number | null;
  /** Rows that repeat another, and are not counted. */
  repeats: number;
  labels: (AnnotationCounts & { label: string })[];
}

export interface CorpusStatistics {
  /** With several splits, the last is all of them together. */
  splits: SplitCounts[];
  /** Every distinct mention's count, the greatest first. */
  frequencies: number[];
  topMentions: { text: string; count: number; documents: number }[];
  /** `text` is the code's term, else its commonest mention. */
  topCodes: { code: string; text: string; count: number; documents: number }[];
  /** For the top codes, or with no codes the top mentions: the number of documents that have both of each pair. */
  coMentions: { of: "codes" | "mentions"; names: string[]; counts: number[][] };
}

/** What corpora write where a mention has no code. */
const placeholder = /^(NO_?CODE|<NULL>|NIL|NONE|NAN)$/;
const codesOf = ({ code = "" }: Annotation): string[] => codeParts(code).filter((part) => !placeholder.test(part));
const formOf = ({ text = "" }: Annotation): string => mentionForm(text);
const documentsOf = (rows: { document: string }[]): Set<string> => new Set(rows.map((row) => row.document));

function withoutRepeats(annotations: Annotation[]): Annotation[] {
  const identity = (row: Annotation): string =>
    JSON.stringify([row.document, row.label, ...(isMention(row) ? [row.start, row.end] : [row.code, row.class])]);
  return [...group(annotations, identity).values()].flatMap((rows) => rows.slice(0, 1));
}

function countAnnotations(rows: Annotation[]): AnnotationCounts {
  return {
    documents: documentsOf(rows).size,
    mentions: rows.length,
    distinctMentions: new Set(rows.map(formOf).filter(Boolean)).size,
    distinctCodes: new Set(rows.flatMap(codesOf)).size,
  };
}

function countLabels(rows: Annotation[]): SplitCounts["labels"] {
  return [...group(rows, (row) => row.label ?? row.class ?? "")]
    .filter(([label]) => label !== "")
    .sort(([a], [b]) => byName(a, b))
    .map(([label, ofLabel]) => ({ label, ...countAnnotations(ofLabel) }));
}

function countSplit(split: Split, rows: Annotation[]): SplitCounts {
  const texts = byDocument(split).map(([name]) => split.texts?.get(name));
  const lengths = texts.includes(undefined)
    ? null
    : texts.flatMap((text) => sentences(text ?? "").map((one) => one.length));
  return {
    name: split.name,
    ...countAnnotations(rows),
    documents: texts.length,
    sentences: lengths?.length ?? null,
    tokens: lengths && sum(lengths),
    repeats: split.annotations.length - rows.length,
    labels: countLabels(rows),
  };
}

function countTogether(splits: SplitCounts[], rows: Annotation[]): SplitCounts {
  const total = (key: "documents" | "sentences" | "tokens" | "repeats"): number => sum(splits, (split) => split[key]);
  const hasTexts = splits.every((split) => split.tokens !== null);
  return {
    name: "Overall",
    ...countAnnotations(rows),
    documents: total("documents"),
    sentences: hasTexts ? total("sentences") : null,
    tokens: hasTexts ? total("tokens") : null,
    repeats: total("repeats"),
    labels: countLabels(rows),
  };
}

/** `terms` names codes, as a gazetteer does; a code's first term is used. */
export function corpusStatistics(
  splits: Split[],
  { top = 20, terms = [] }: { top?: number; terms?: readonly { code: string; term: string }[] } = {},
): CorpusStatistics {
  const rowsOfSplits = splits.map((split) => withoutRepeats(split.annotations.map(textFiller(split.texts))));
  const counts = splits.map((split, index) => countSplit(split, rowsOfSplits[index] ?? []));
  // Splits may name their documents alike, as translations do.
  const rows = rowsOfSplits.flatMap((some, index) =>
    some.map((row) => ({ ...row, document: `${index}/${row.document}` })),
  );
  const mentions = commonest(rows.filter(formOf), formOf);
  const codes = commonest(
    rows.flatMap((row) => codesOf(row).map((code) => ({ ...row, code }))),
    (row) => row.code,
  );
  const termOf = new Map(terms.toReversed().map(({ code, term }) => [codeParts(code).join(), term]));
  const sizes = (some: Annotation[]): { count: number; documents: number } => ({
    count: some.length,
    documents: documentsOf(some).size,
  });
  const topMentions = mentions.slice(0, top).map(([text, some]) => ({ text, ...sizes(some) }));
  const topCodes = codes.slice(0, top).map(([code, some]) => {
    const text = termOf.get(code) ?? commonest(some, formOf)[0]?.[0] ?? "";
    return { code, text, ...sizes(some) };
  });
  const places = (codes.length > 0 ? codes : mentions).slice(0, top).map(([, some]) => documentsOf(some));
  return {
    splits: counts.length > 1 ? [...counts, countTogether(counts, rows)] : counts,
    frequencies: mentions.map(([, some]) => some.length),
    topMentions,
    topCodes,
    coMentions: {
      of: codes.length > 0 ? "codes" : "mentions",
      names: codes.length > 0 ? topCodes.map(({ code, text }) => text || code) : topMentions.map(({ text }) => text),
      counts: places.map((a) => places.map((b) => (a === b ? 0 : [...a].filter((name) => b.has(name)).length))),
    },
  };
}
