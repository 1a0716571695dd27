import {
  type Annotation,
  byName,
  CodePointText,
  codeKey,
  findsMentions,
  isDropped,
  type Released,
  type Texts,
} from "@goldrun/scoring";
import { CannotBuild } from "./cannot-build.ts";
import { fold, type Range, type Token, type Tokenizer, tokensAt } from "./text/tokens.ts";

/** An annotation that has a text, and usually a place. */
export type Phrase = Annotation & { text: string };

export type Mention = Phrase & { start: number; end: number };

export function isPlaced<T extends Annotation>(row: T): row is T & { start: number; end: number } {
  return row.start !== undefined && row.end !== undefined;
}

/** By document and place, so that nothing depends on the order of a file's rows. */
export function inOrder<T extends Annotation>(rows: readonly T[]): T[] {
  return rows.toSorted(
    (a, b) => byName(a.document, b.document) || (a.start ?? 0) - (b.start ?? 0) || (a.end ?? 0) - (b.end ?? 0),
  );
}

/** Cuts stretches out of texts. It is quickest when asked of one document after another. */
function excerpts(texts: Texts | undefined): (document: string, start: number, end: number) => string {
  let current: { document: string; text: CodePointText } | undefined;
  return (document, start, end) => {
    if (current?.document !== document) current = { document, text: new CodePointText(texts?.get(document) ?? "") };
    return current.text.slice(start, end);
  };
}

/** Rows in order, each with its text; those that have none, here or in `texts`, are left out. */
export function withTexts(rows: readonly Annotation[], texts: Texts | undefined): Phrase[] {
  const excerpt = excerpts(texts);
  return inOrder(rows).flatMap((row) => {
    const text = row.text ?? (isPlaced(row) ? excerpt(row.document, row.start, row.end) : undefined);
    return text?.trim() ? [{ ...row, text }] : [];
  });
}

/** The training rows that the sub-task would score: each mention once, and each code spelled one way. */
export function trainingRows({ train = [], options }: Released): Annotation[] {
  const spellings = new Map<string, string>();
  const seen = new Set<string>();
  return inOrder(train).flatMap((row) => {
    if (row.label !== undefined && isDropped(options, row.label)) return [];
    if (findsMentions(options) && !options.labels.includes(row.label ?? "")) return [];
    const identity = JSON.stringify(
      isPlaced(row) ? [row.document, row.label, row.start, row.end] : [row.document, row.text, row.code, row.class],
    );
    if (seen.has(identity)) return [];
    seen.add(identity);
    if (row.code === undefined) return [row];
    const code = spellings.get(codeKey(row.code)) ?? row.code;
    spellings.set(codeKey(code), code);
    return [{ ...row, code }];
  });
}

export function trainingPhrases(released: Released): Phrase[] {
  return withTexts(trainingRows(released), released.trainTexts);
}

export interface TrainingDocument {
  tokens: Token[];
  mentions: (Mention & Range)[];
}

/**
 * The training texts that the training data names. One that it does not name may simply not have been annotated, and
 * is no evidence that its words are no mentions.
 */
export function trainingDocuments(released: Released, tokenize: Tokenizer): TrainingDocument[] {
  const named = new Set(released.train?.map((row) => row.document));
  const documents = new Map<string, TrainingDocument>();
  for (const [name, text] of textsInOrder(released.trainTexts)) {
    if (named.has(name)) documents.set(name, { tokens: tokenize(text), mentions: [] });
  }
  const excerpt = excerpts(released.trainTexts);
  const squeeze = (text = ""): string => fold(text).replace(/[ "]/g, "");
  const astray: Mention[] = [];
  let placed = 0;
  for (const mention of trainingPhrases(released).filter(isPlaced)) {
    const document = documents.get(mention.document);
    if (!document) continue;
    placed++;
    if (squeeze(excerpt(mention.document, mention.start, mention.end)) !== squeeze(mention.text)) astray.push(mention);
    const range = tokensAt(document.tokens, mention.start, mention.end);
    if (range.from < range.to) document.mentions.push({ ...mention, ...range });
  }
  const [first] = astray;
  if (first && astray.length > placed / 2) {
    throw new CannotBuild(
      `The training offsets do not fit the training texts: ${astray.length} of ${placed} mentions are not where they are said to be, ` +
        `such as the one at ${first.start}-${first.end} in ${JSON.stringify(first.document)}. Give the texts exactly as they were annotated, line ends included.`,
    );
  }
  return [...documents.values()];
}

export function textsInOrder(texts: Texts | undefined): [string, string][] {
  return [...(texts ?? [])].sort(([a], [b]) => byName(a, b));
}
