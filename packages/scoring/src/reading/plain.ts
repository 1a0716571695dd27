import { defaultLimits, type Limits, tooLarge } from "../limits.ts";
import { type InputName, readingInput } from "../problems.ts";
import type { Source } from "../values.ts";
import { readRecord, splitLine } from "./cells.ts";
import { openSource } from "./entries.ts";
import { commonestDelimiter, isBlank, openingOf } from "./layout.ts";
import { decode, Lines } from "./lines.ts";

export interface TextFile {
  /** Its path in the folder or zip. */
  name: string;
  text: string;
}

export interface PlainRow {
  cells: string[];
  line: number;
}

/** The files of a folder or zip whose names pass `wanted`, less clutter, or the one file given. Throws `UnusableInput`. */
export function readTextFiles(
  input: InputName,
  source: Source,
  wanted: (path: string) => boolean = () => true,
  limits: Limits = defaultLimits,
): TextFile[] {
  return readingInput(input, () => {
    const { entries, isLoneFile, read } = openSource(source, limits);
    const files = read(entries.filter(({ path }) => isLoneFile || wanted(path)));
    return files.map((file) => ({ name: file.name, text: decode(file) }));
  });
}

/** The rows of any table that are not blank, the header among them. Throws `UnusableInput`. */
export function readPlainTable(input: InputName, { name, text }: TextFile, limits: Limits = defaultLimits): PlainRow[] {
  return readingInput(input, () => {
    const lines = new Lines(name, text, limits);
    const delimiter = commonestDelimiter(openingOf(lines)) ?? "\t";
    const rows: PlainRow[] = [];
    while (lines.next()) {
      if (isBlank(lines.line)) continue;
      const width = rows.at(-1)?.cells.length;
      const { cells, end } = readRecord(lines.text, lines.start, delimiter, width);
      const isWhole = cells.length === width;
      rows.push({ cells: isWhole ? cells : splitLine(lines.line, delimiter, width), line: lines.number });
      if (rows.length > limits.rows) throw tooLarge("rows", limits, name);
      while (isWhole && lines.rest < end && lines.next());
    }
    return rows;
  });
}
