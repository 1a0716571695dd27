import { strToU8, zipSync } from "fflate";
import { Inventor } from "./invented.ts";

const HEADER = "filename\tlabel\tstart_span\tend_span\ttext";
const MENTIONS_A_DOCUMENT = 12;

export const GOLD_ROWS = 3000;

interface Mention {
  document: string;
  start: number;
  end: number;
  text: string;
}

/** Where the mention with this number is. */
export type Spread = (index: number) => Pick<Mention, "document" | "start"> & { end?: number };

export const overDocuments: Spread = (index) => ({
  document: `es-S0004-0614200600${String(Math.floor(index / MENTIONS_A_DOCUMENT)).padStart(7, "0")}-1`,
  start: (index % MENTIONS_A_DOCUMENT) * 200,
});

export const inOneDocument: Spread = (index) => ({ document: "es-S0004-06142006000100010-1", start: index * 100 });

export const allOverlapping: Spread = (index) => ({
  ...inOneDocument(0),
  start: (index * 7919) % 4_000_037,
  end: 5_000_000 + ((index * 104_729) % 1_000_003),
});

/** Gold and run get the same mentions, and a run has a quarter of them a little wrong. */
function* mentions(length: number, spread: Spread, side: "gold" | "run"): Generator<Mention> {
  const inventor = new Inventor(1);
  const phrases = Array.from({ length: 50_000 }, () => inventor.phrase(5));
  for (let index = 0; index < length; index++) {
    const text = phrases[index % phrases.length] as string;
    const { document, start, end = start + text.length } = spread(index);
    yield { document, start, end: side === "run" && index % 4 === 0 ? end + 3 : end, text };
  }
}

export function mentionTable(length: number, spread: Spread, side: "gold" | "run"): string {
  const lines = [HEADER];
  for (const { document, start, end, text } of mentions(length, spread, side)) {
    lines.push(`${document}\tSINTOMA\t${start}\t${end}\t${text}`);
  }
  return `${lines.join("\n")}\n`;
}

/** Eight mentions a file, as PharmaCoNER's runs have. */
export function bratZip(documents: number, side: "gold" | "run"): Uint8Array {
  const files = new Map<string, string>();
  let index = 0;
  for (const { document, start, end, text } of mentions(documents * MENTIONS_A_DOCUMENT, overDocuments, side)) {
    const number = ++index % MENTIONS_A_DOCUMENT;
    const line = number < 8 ? `T${number + 1}\tPROTEINAS ${start} ${end}\t${text}\n` : "";
    files.set(document, (files.get(document) ?? "") + line);
  }
  return zipSync(Object.fromEntries([...files].map(([name, lines]) => [`subtask1/${name}.ann`, strToU8(lines)])));
}

/** Texts in which the gold's mentions stand at their offsets. */
export function textsZip(documents: number): Uint8Array {
  const texts = new Map<string, string>();
  for (const { document, start, text } of mentions(documents * MENTIONS_A_DOCUMENT, overDocuments, "gold")) {
    texts.set(document, `${(texts.get(document) ?? "").padEnd(start, " y de la")}${text}    `);
  }
  return zipSync(Object.fromEntries([...texts].map(([name, text]) => [`${name}.txt`, strToU8(text)])));
}

/** Linked mentions, half of them a gazetteer's term or near one, and the gazetteer. */
export function linkingTables(length: number, terms: number): { gold: string; gazetteer: string } {
  const inventor = new Inventor(2);
  const entries = Array.from({ length: terms }, (_, index) => ({
    code: 1_000_000 + Math.floor(index / 1.3),
    term: `${inventor.phrase(1)} ${inventor.phrase(6)}`,
  }));
  const rows = Array.from({ length }, (_, index) => {
    const { code, term } = entries[inventor.below(terms)] as (typeof entries)[number];
    const text = [term, `${term}s`][index % 4] ?? inventor.phrase(6);
    const { document, start } = overDocuments(index);
    return `${document}\tSINTOMA\t${start}\t${start + text.length}\t${text}\t${code}\n`;
  });
  return {
    gold: `${HEADER}\tcode\n${rows.join("")}`,
    gazetteer: `code\tterm\n${entries.map(({ code, term }) => `${code}\t${term}\n`).join("")}`,
  };
}
