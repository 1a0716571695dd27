import { splitLine } from "@goldrun/scoring";
import { Parser } from "htmlparser2";
import { jsonrepair } from "jsonrepair";

/** A part of any file: a line or a cell, a JSON value, an XML element or attribute. It has a value, or parts. */
export interface Part {
  key?: string;
  value?: string;
  parts?: Part[];
  /** A line of plain text, which may as well be prose as a row. */
  isLine?: boolean;
}

const MOST_DEPTH = 50;
/** Mending takes more than linear time, and the start of a gold is enough to know it by. */
const MOST_MENDED = 100_000;
/** A line with more, and no delimiter, is prose. */
const MOST_WORDS = 12;

/** The file's records: the whole of a JSON or XML document, or else each line. */
export function* recordsOf(text: string): Iterable<Part> {
  const whole = jsonIn(text) ?? xmlIn(text);
  if (whole) return yield whole;
  yield* mendedJsonIn(text.slice(0, MOST_MENDED));
  for (const [line] of text.matchAll(/[^\r\n]+/g)) yield jsonIn(line) ?? cellsIn(line);
}

/** JSON that is cut short, has comments or stray commas, or is as Python prints it. */
function mendedJsonIn(text: string): Part[] {
  const start = text.slice(0, 500).search(/^[ \t]*[[{]/m);
  try {
    return start < 0 ? [] : [partOf(JSON.parse(jsonrepair(text.slice(start))), 0)];
  } catch {
    return [];
  }
}

function cellsIn(line: string): Part {
  // Before a CoNLL tag, a comma belongs to a token and spaces part the cells.
  const delimiter = line.includes("\t")
    ? "\t"
    : / (?:O|[BI](?:-\S+)?) *$/.test(line)
      ? undefined
      : /[,;|]/.exec(line)?.[0];
  const cells = delimiter ? splitLine(line, delimiter) : line.trim().split(/\s+/, MOST_WORDS + 1);
  const values = delimiter || cells.length <= MOST_WORDS ? cells : [line];
  return { isLine: true, parts: values.map((cell) => ({ value: cell.trim() })) };
}

function jsonIn(text: string): Part | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    // Python writes NaN for an empty cell.
    return partOf(JSON.parse(text.replace(/(?<=[[:,] ?)NaN(?=\s*[,\]}])/g, "null")), 0);
  } catch {
    return undefined;
  }
}

function partOf(value: unknown, depth: number, key?: string): Part {
  if (typeof value !== "object" || value === null) return { key, value: String(value ?? "") };
  if (depth > MOST_DEPTH) return { key, parts: [] };
  if (Array.isArray(value)) return { key, parts: value.map((item) => partOf(item, depth + 1)) };
  return { key, parts: inRows(Object.entries(value).map(([name, item]) => partOf(item, depth + 1, name))) };
}

/** Lists of one length, such as a data frame's columns or tokens and their tags, are also given as the rows they make. */
function inRows(fields: Part[]): Part[] {
  const isColumn = ({ parts }: Part): boolean =>
    parts?.every(({ key = "0", value }) => value !== undefined && /^\d+$/.test(key)) ?? false;
  const columns = fields.filter(isColumn);
  const [{ parts: first = [] } = {}] = columns;
  const alike = columns.filter(({ parts }) => parts?.length === first.length);
  if (alike.length < 2 || alike.length > MOST_WORDS) return fields;
  const rows = first.map((_, row) => ({ parts: alike.map(({ key, parts }) => ({ key, value: parts?.[row]?.value })) }));
  return [...fields, ...rows];
}

function xmlIn(text: string): Part | undefined {
  if (!/^\s*<[?!\w]/.test(text) || !/>\s*$/.test(text.slice(-200))) return undefined;
  const root: Part = { parts: [] };
  const open = [root];
  const add = (part: Part): void => void open[Math.min(open.length - 1, MOST_DEPTH)]?.parts?.push(part);
  const parser = new Parser(
    {
      onopentag(key, attributes) {
        const element = { key, parts: Object.entries(attributes).map(([key, value]) => ({ key, value })) };
        add(element);
        open.push(element);
      },
      ontext(value) {
        const last = open.at(-1)?.parts?.at(-1);
        // Text comes in pieces, cut at each entity.
        if (last?.value !== undefined && last.key === undefined) last.value += value;
        else if (value.trim()) add({ value });
      },
      onclosetag() {
        const element = open.pop() as Part;
        const [only, second] = element.parts ?? [];
        if (only?.value !== undefined && only.key === undefined && !second)
          Object.assign(element, { value: only.value.trim(), parts: undefined });
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return root;
}
