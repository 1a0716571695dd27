import { plainText } from "./plain-text.ts";
import { type AnyTable, alignment, type Column, cellText, fullHeader, type Row, richCell } from "./table.ts";

/** Users' text as Markdown that means only itself. */
export function markdownText(text: string): string {
  return plainText(text)
    .trim()
    .replace(/[\\`*_[\]<>|&~$#@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= )/gi, "\\$&");
}

const rules = { left: ":--", right: "--:" } as const;

function cell(row: Row<unknown>, column: Column, index: number): string {
  const rich = richCell(row.cells[index]);
  let text = markdownText(cellText(rich, column));
  if (!text) return "";
  if (rich.href && /^https?:\/\//i.test(rich.href)) {
    text = `[${text}](<${plainText(rich.href).replace(/[<>|\\\s]/g, encodeURIComponent)}>)`;
  }
  if (rich.emphasis === "best") text = `**${text}**`;
  else if (rich.emphasis === "second") text = `<ins>${text}</ins>`;
  else if (row.mark === "baseline") text = `_${text}_`;
  return rich.star ? `${text}\\*` : text;
}

/** A GitHub-flavoured table. Only links to web addresses are kept, since the text leaves the site. */
export function toMarkdown(table: AnyTable): string {
  const grid = [
    table.columns.map((column) => markdownText(fullHeader(column))),
    table.columns.map((column) => rules[alignment(column)]),
    ...table.rows.map((row) => table.columns.map((column, index) => cell(row, column, index))),
  ].map((cells) => `| ${cells.join(" | ")} |`);
  const blocks = [
    ...(table.caption ? [`**${markdownText(table.caption)}**`] : []),
    table.rows.length === 0 && table.empty ? markdownText(table.empty) : grid.join("\n"),
    ...(table.notes ?? []).map(markdownText),
  ];
  return `${blocks.join("\n\n")}\n`;
}
