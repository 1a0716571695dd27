/** How a column's numbers are printed: `score` as 0.85754, `integer` as 1,556, `percent` as 85.7%, `p` as <0.001. */
export type NumberFormat = "score" | "integer" | "percent" | "p" | { decimals: number };

export interface Column {
  header: string;
  /** Right where the column has a number format, else left. */
  align?: "left" | "right";
  /** With none, whole numbers print as `integer` and others as `score`. */
  format?: NumberFormat;
  /** Neighbouring columns of one group share a heading above their own. */
  group?: string;
  /** Where the header links to, such as the same page sorted by this column. */
  href?: string;
  sorted?: "ascending" | "descending";
  /** Its cells name their rows, for screen readers. */
  namesRow?: boolean;
}

export const countColumn = (header: string, group?: string): Column => ({ header, format: "integer", group });

/** A pair is a range, such as an interval; `null` is a missing value. */
export type Value = string | number | [number, number] | null;

export interface RichCell<Element = never> {
  value: Value;
  href?: string;
  emphasis?: "best" | "second";
  star?: boolean;
  /** In place of the column's. */
  format?: NumberFormat;
  /** What a page shows in place of `value`, such as a button. Every other format prints `value`. */
  element?: Element;
}

export type Cell<Element = never> = Value | RichCell<Element>;

export interface Row<Element = never> {
  cells: Cell<Element>[];
  /** A page gives the row the class `row-<mark>`; Markdown and LaTeX print a baseline in italics. */
  mark?: "baseline" | "unofficial" | "own" | "total";
}

/** A table as a plain value. It is safe as JSON unless its cells hold elements. */
export interface Table<Element = never> {
  caption: string;
  columns: Column[];
  rows: Row<Element>[];
  notes?: string[];
  /** Said in place of the rows when there are none. */
  empty?: string;
  /** A grid of short numbers, which a narrow page may set tightly. */
  dense?: boolean;
}

/** What the text formats take: they ignore elements. */
export type AnyTable = Table<unknown>;

export function richCell<Element>(cell: Cell<Element> | undefined): RichCell<Element> {
  if (cell === undefined) return { value: null };
  return cell === null || typeof cell !== "object" || Array.isArray(cell) ? { value: cell } : cell;
}

const withThousands = (digits: string): string => digits.replace(/\B(?=(\d{3})+$)/g, ",");

/** A score has as many as overview papers print: with fewer, runs of different ranks often look tied. */
const decimalsOf = { score: 5, p: 3, integer: 0 };

export function formatNumber(value: number, format?: NumberFormat): string {
  const chosen = format ?? (Number.isInteger(value) ? "integer" : "score");
  if (chosen === "p" && value < 0.001) return "<0.001";
  // Rounded up to 0.050, it would read as not significant.
  if (chosen === "p" && value >= 0.0495 && value < 0.05) return "<0.05";
  if (chosen === "percent") return `${formatNumber(value * 100, { decimals: 1 })}%`;
  const decimals = typeof chosen === "object" ? chosen.decimals : decimalsOf[chosen];
  const fixed = value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
  return fixed.replace(/\d+/, withThousands);
}

/** A cell as people read it, without its star. */
export function cellText(cell: RichCell<unknown>, column: Column): string {
  const { value } = cell;
  if (value === null) return "–";
  if (typeof value === "string") return value;
  const ends = [value].flat().map((end) => formatNumber(end, cell.format ?? column.format));
  return [...new Set(ends)].join("–");
}

export function alignment(column: Column): "left" | "right" {
  return column.align ?? (column.format ? "right" : "left");
}

/** The heading row above the headers, or nothing when no column has a group. */
export function columnGroups(columns: Column[]): { title: string; first: number; span: number }[] {
  if (!columns.some((column) => column.group)) return [];
  const groups: { title: string; first: number; span: number }[] = [];
  columns.forEach(({ group: title = "" }, first) => {
    const last = groups.at(-1);
    if (last?.title === title) last.span += 1;
    else groups.push({ title, first, span: 1 });
  });
  return groups;
}

/** For formats with a single header row. */
export function fullHeader(column: Column): string {
  return column.group ? `${column.group} ${column.header}` : column.header;
}
