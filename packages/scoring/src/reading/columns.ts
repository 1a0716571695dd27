import { answerColumn, type FileOptions, findsMentions, hasSpans } from "../options/options.ts";
import { list, Refusal } from "../problems.ts";

/** Each column's names. Where a file has two of them, the earlier wins. */
export const columnNames = {
  document: ["filename", "document", "doc", "id"],
  label: ["label"],
  start: ["start_span", "off0", "start"],
  end: ["end_span", "off1", "end"],
  text: ["text", "span"],
  code: ["code", "normalization", "codes"],
  source: ["source"],
  class: ["class", "classes"],
  term: ["term"],
} as const;

export type Column = keyof typeof columnNames;

/** Which cell holds each column, or -1. */
export type Positions = Record<Column, number>;

/** What a table of some sort has. */
export interface Shape {
  /** The first is never empty in a row. */
  required: Column[];
  /** The order of the columns where there is no header. Empty if there must be one. */
  order: Column[];
  /** A table of documents' classes often calls them labels. */
  labelIsClass?: boolean;
}

/** Receives a table. `position` is where the line starts in the file. */
export interface TableVisitor {
  /** Spares cutting out the texts. */
  ignoresText?: boolean;
  row(cells: string[], positions: Positions, line: number, position: number): void;
  skip(line: number, position: number): void;
  /** Told of a row with more cells than the header, just before `row`. */
  overflow?(line: number): void;
}

export const allColumns = Object.keys(columnNames) as Column[];
const spanOrder: Column[] = ["document", "label", "start", "end", "text", "code", "source", "class"];

export const spansShape: Shape = { required: ["document", "start", "end"], order: spanOrder };

/** The columns of an ordinary run. */
export function runColumns(options: FileOptions): Column[] {
  const answer = answerColumn(options);
  if (options.endToEnd) return spanOrder;
  return [...spanOrder.slice(0, hasSpans(options) ? 5 : 1), ...(answer ? [answer] : [])];
}

/** A run's header. */
export function columnsOf(options: FileOptions): string[] {
  return runColumns(options).map((column) => columnNames[column][0]);
}

export function shapeOf(options: FileOptions): Shape {
  const columns = runColumns(options);
  return {
    required: columns.filter((column) => column !== "text" && (column !== "label" || findsMentions(options))),
    order: hasSpans(options) ? spanOrder : columns,
    labelIsClass: options.kind === "document-classes",
  };
}

export function positionsOf(order: readonly (Column | undefined)[]): Positions {
  return Object.fromEntries(allColumns.map((column) => [column, order.indexOf(column)])) as Positions;
}

/** The positions in a row that has one more cell at its start. */
export function shifted(positions: Positions): Positions {
  const moved = allColumns.map((column) => [column, positions[column] < 0 ? -1 : positions[column] + 1]);
  return Object.fromEntries(moved) as Positions;
}

export function positionsInHeader(header: readonly string[], shape: Shape): Positions {
  const names = header.map((cell) => cell.trim().toLowerCase().replace(/^# ?/, "").replace(/[ -]/g, "_"));
  const positions = positionsOf([]);
  for (const column of allColumns) {
    positions[column] = names.indexOf(columnNames[column].find((name) => names.includes(name)) ?? "\n");
  }
  if (shape.labelIsClass && positions.class < 0) return { ...positions, class: positions.label, label: -1 };
  return positions;
}

export function missingColumns(positions: Positions, shape: Shape): Column[] {
  return shape.required.filter((column) => positions[column] < 0);
}

export function namesOf(columns: Column[]): string {
  return list(columns.map((column) => columnNames[column][0]));
}

export function missingColumn(missing: Column[], found: readonly string[], file: string, line: number): Refusal {
  const expected = missing.map((column) => {
    const [name, ...others] = columnNames[column];
    return others.length > 0 ? `${name} (or ${others.join(", ")})` : name;
  });
  const named = found.filter((name) => name.trim() !== "");
  const message = `There is no column ${expected.join(" and no column ")}. The columns found are ${list(named, 20)}. Add what is missing, or rename it in the header.`;
  return new Refusal("missing-column", message, file, line);
}
