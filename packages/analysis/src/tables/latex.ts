import { greatest } from "d3-array";
import { latexCaption, latexText } from "./latex-text.ts";
import { textWidth } from "./plain-text.ts";
import { type AnyTable, alignment, type Column, cellText, columnGroups, type Row, richCell } from "./table.ts";

/** What a document needs in its preamble for these tables. */
export const latexTablePackages = "\\usepackage[T1]{fontenc}\n\\usepackage{array,booktabs,graphicx,longtable}";

const rowsOnAPage = 40;
/** Widths are in characters: what a line of small type holds, the space between columns, and the narrowest wrap. */
const [lineWidth, columnGap, narrowestWrap] = [102, 2, 16];

function cell(row: Row<unknown>, column: Column, index: number): string {
  const rich = richCell(row.cells[index]);
  let text = latexText(cellText(rich, column));
  // A long address or identifier has no space at which to wrap.
  if (textWidth(cellText(rich, column)) > narrowestWrap) text = text.replace(/\/|\\_/g, "$&\\allowbreak{}");
  if (rich.emphasis === "best") text = `\\textbf{${text}}`;
  if (rich.emphasis === "second") text = `\\underline{${text}}`;
  if (row.mark === "baseline") text = `\\textit{${text}}`;
  return rich.star ? `${text}{*}` : text;
}

/** In characters, of which a capital is half as wide again. */
const printedWidth = (text: string): number => textWidth(text) + Math.floor((text.match(/\p{Lu}/gu)?.length ?? 0) / 2);

function cellWidth(row: Row<unknown>, column: Column, index: number): number {
  return printedWidth(cellText(richCell(row.cells[index]), column));
}

/** A longtable sets its head before it has seen its rows. This unprinted row lines them up in the first pass. */
function widestRow({ rows, columns }: AnyTable): string {
  const cells = columns.map((column, index) => {
    const boldness = (row: Row<unknown>): number => (richCell(row.cells[index]).emphasis === "best" ? 0.5 : 0);
    const widest = greatest(rows, (row) => cellWidth(row, column, index) + boldness(row));
    return widest ? cell(widest, column, index) : "";
  });
  return `${cells.join(" & ")} \\kill`;
}

/** Wraps the widest text columns until the table fits a line, or they can narrow no further. */
function layOut(table: AnyTable): { specification: string; width: number } {
  const columns = table.columns.map((column, index) => ({
    align: alignment(column),
    natural: table.rows.reduce(
      (widest, row) => Math.max(widest, cellWidth(row, column, index)),
      printedWidth(column.header),
    ),
  }));
  const widthAt = (cap: number): number =>
    columns.reduce(
      (sum, { align, natural }) => sum + columnGap + (align === "left" ? Math.min(cap, natural) : natural),
      0,
    );
  let cap = lineWidth;
  while (cap > narrowestWrap && widthAt(cap) > lineWidth) cap -= 1;
  const wrapped = `>{\\raggedright\\arraybackslash\\hspace{0pt}}p{${cap / 2}em}`;
  const specification = columns.map(({ align, natural }) => (align === "left" && natural > cap ? wrapped : align[0]));
  return { specification: `@{}${specification.join("")}@{}`, width: widthAt(cap) };
}

function head(columns: Column[]): string[] {
  const groups = columnGroups(columns);
  const titles = groups.map(({ title, span }) => `\\multicolumn{${span}}{c}{${latexText(title)}}`);
  const rules = groups.flatMap(({ title, first, span }) =>
    title ? `\\cmidrule(lr){${first + 1}-${first + span}}` : [],
  );
  return [
    "\\toprule",
    ...(groups.length > 0 ? [`${titles.join(" & ")} \\\\`, rules.join(" ")] : []),
    `${columns.map((column) => latexText(column.header)).join(" & ")} \\\\`,
    "\\midrule",
  ];
}

function body({ rows, columns, empty }: AnyTable): string[] {
  if (rows.length === 0 && empty) return [`\\multicolumn{${columns.length}}{c}{${latexText(empty)}} \\\\`];
  return rows.flatMap((row, at) => [
    ...(row.mark === "total" && at > 0 && rows[at - 1]?.mark !== "total" ? ["\\midrule"] : []),
    `${columns.map((column, index) => cell(row, column, index)).join(" & ")} \\\\`,
  ]);
}

/** A booktabs table that fits the line: a float, or a `longtable` when it may not fit a page. */
export function toLatex(table: AnyTable, { label }: { label?: string } = {}): string {
  const { specification, width } = layOut(table);
  const caption = latexCaption([table.caption, ...(table.notes ?? [])], label && `tab:${label}`);
  const wraps = specification.includes("p{");
  if (table.rows.length * (wraps ? 2 : 1) <= rowsOnAPage) {
    return [
      "\\begin{table}[!htbp]",
      "\\centering\\small\\setlength{\\tabcolsep}{4pt}",
      caption,
      "\\medskip\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
      `\\begin{tabular}{${specification}}`,
      ...head(table.columns),
      ...body(table),
      "\\bottomrule",
      "\\end{tabular}}",
      "\\end{table}\n",
    ].join("\n");
  }
  // A longtable cannot be scaled as a box, so its type shrinks instead.
  const points = Math.min(9, (9 * lineWidth) / width);
  return [
    `{\\fontsize{${points.toFixed(1)}}{${(points * 1.2).toFixed(1)}}\\selectfont\\setlength{\\tabcolsep}{0.45em}\\setlength{\\LTcapwidth}{\\linewidth}`,
    `\\begin{longtable}{${specification}}`,
    widestRow(table),
    `${caption} \\\\`,
    ...head(table.columns),
    "\\endfirsthead",
    ...head(table.columns),
    "\\endhead",
    "\\bottomrule",
    "\\endfoot",
    ...body(table),
    "\\end{longtable}}\n",
  ].join("\n");
}
