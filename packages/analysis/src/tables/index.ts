export { toCsv } from "./csv.ts";
export { emphasisAmong } from "./emphasis.ts";
export { toJson } from "./json.ts";
export { latexTablePackages, toLatex } from "./latex.ts";
export { toMarkdown } from "./markdown.ts";
export { plainText } from "./plain-text.ts";
export type { AnyTable, Cell, Column, NumberFormat, RichCell, Row, Table, Value } from "./table.ts";
export { formatNumber, richCell } from "./table.ts";
export { toTerminal } from "./terminal.ts";
