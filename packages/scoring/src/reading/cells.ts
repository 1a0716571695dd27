const DECIMAL = /^[+-]?\d+(?:[.,]\d*)?(?:e[+-]?\d+)?$/i;

/** The number in a cell, such as `50`, `50.0` or `50,0`. NaN if there is none. */
export function numberIn(cell: string): number {
  let value = 0;
  for (let index = 0; index < cell.length; index++) {
    const digit = cell.charCodeAt(index) - 48;
    if (digit < 0 || digit > 9) return DECIMAL.test(cell.trim()) ? Number(cell.replace(",", ".")) : Number.NaN;
    value = value * 10 + digit;
  }
  return cell === "" ? Number.NaN : value;
}

export function isNumber(cell: string | undefined): boolean {
  return cell !== undefined && !Number.isNaN(numberIn(cell));
}

/** Where the quote that opens at `opening` closes, passing over doubled quotes. -1 if it never does. */
function closingQuote(text: string, opening: number): number {
  let quote = text.indexOf('"', opening + 1);
  while (quote >= 0 && text[quote + 1] === '"') quote = text.indexOf('"', quote + 2);
  return quote;
}

export interface QuotedRecord {
  cells: string[];
  /** Where the record's last line ends. */
  end: number;
}

/**
 * The cells of the record that starts at `start`. A cell is quoted if its quote closes just where a cell ends. Any
 * other quote is text, as in `"clic" mandibular`. Gives up after `mostCells`.
 */
export function readRecord(text: string, start: number, delimiter: string, mostCells = Infinity): QuotedRecord {
  const endsCell = (at: number): boolean =>
    at >= text.length || text[at] === delimiter || text[at] === "\n" || text.startsWith("\r\n", at);
  const cells: string[] = [];
  for (let from = start; ; ) {
    const closing = text[from] === '"' ? closingQuote(text, from) : -1;
    let end = from;
    if (closing >= 0 && endsCell(closing + 1)) {
      end = closing + 1;
      cells.push(text.slice(from + 1, closing).replaceAll('""', '"'));
    } else {
      while (!endsCell(end)) end++;
      cells.push(text.slice(from, end));
    }
    if (text[end] !== delimiter || cells.length > mostCells) return { cells, end };
    from = end + 1;
  }
}

/** The cells of one line. With `width`, quotes that would leave the row another number of cells are taken as text. */
export function splitLine(line: string, delimiter: string, width?: number): string[] {
  const raw = line.split(delimiter);
  if (!line.includes('"')) return raw;
  const { cells } = readRecord(line, 0, delimiter);
  if (cells.length === width || raw.length !== width) return cells;
  return raw.map((cell) => readRecord(cell, 0, delimiter).cells[0] as string);
}
