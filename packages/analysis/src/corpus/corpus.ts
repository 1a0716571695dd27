import { type Annotation, CodePointText, type Texts } from "@goldrun/scoring";
import { group } from "d3-array";
import type { Table } from "../tables/table.ts";

/** Annotations with the documents that they cover, which may include some with none. */
export interface Corpus {
  annotations: Annotation[];
  documents: string[];
  texts?: Texts;
}

export type Mention = Annotation & { start: number; end: number };

export function isMention(annotation: Annotation): annotation is Mention {
  const { start = -1, end = -1 } = annotation;
  return start >= 0 && end > start;
}

export const inTextOrder = (a: Annotation, b: Annotation): number =>
  (a.start ?? 0) - (b.start ?? 0) || (b.end ?? 0) - (a.end ?? 0);

export const overlap = (a: Pick<Mention, "start" | "end">, b: Pick<Mention, "start" | "end">): boolean =>
  a.start < b.end && b.start < a.end;

/** Every document, by name, with its annotations. */
export function byDocument({ annotations, documents }: Corpus): [string, Annotation[]][] {
  const groups = group(annotations, (annotation) => annotation.document);
  return [...new Set([...documents, ...groups.keys()])].sort().map((name) => [name, groups.get(name) ?? []]);
}

/** How mentions are compared across documents. */
export const mentionForm = (text: string): string => text.normalize("NFC").trim().toLowerCase().replace(/\s+/g, " ");

/** One kind of thing that a conversion could not keep as it was. */
export interface Loss {
  what: string;
  count: number;
  /** The first place where it happened. */
  example: string;
}

export class Losses {
  readonly #found = new Map<string, Loss>();

  add(what: string, { document, start, end }: Annotation): void {
    const example = start === undefined ? document : `${document} ${start}–${end}`;
    const loss = this.#found.get(what) ?? { what, count: 0, example };
    this.#found.set(what, { ...loss, count: loss.count + 1 });
  }

  list(): Loss[] {
    return [...this.#found.values()];
  }
}

export function lossTable(losses: Loss[]): Table {
  return {
    caption: "Not kept as it was",
    columns: [{ header: "What" }, { header: "Count", format: "integer" }, { header: "First at" }],
    rows: losses.map(({ what, count, example }) => ({ cells: [what, count, example] })),
    empty: "Nothing.",
  };
}

/** Makes the function that gives a mention which lacks its text the one at its offsets. */
export function textFiller(texts: Texts | undefined): <Row extends Annotation>(row: Row) => Row {
  const opened = new Map<string, CodePointText>();
  return (row) => {
    const text = texts?.get(row.document);
    if (row.text || !isMention(row) || text === undefined) return row;
    const points = opened.get(row.document) ?? new CodePointText(text);
    opened.set(row.document, points);
    return { ...row, text: points.slice(row.start, row.end) };
  };
}
