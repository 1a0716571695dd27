import { emphasisNote } from "./emphasis.ts";
import { plainText, textWidth } from "./plain-text.ts";
import { type AnyTable, alignment, cellText, columnGroups, richCell } from "./table.ts";

const gap = "  ";
const styles = { best: 1, faint: 2, second: 4 } as const;

function pad(text: string, width: number, align: "left" | "right" | "center", paint = (s: string) => s): string {
  const room = Math.max(0, width - textWidth(text));
  const before = align === "right" ? room : align === "center" ? room >> 1 : 0;
  return " ".repeat(before) + paint(text) + " ".repeat(room - before);
}

/** Ends with a line break. Pass `color: false` under NO_COLOR, or when the output is no terminal. */
export function toTerminal(table: AnyTable, { color }: { color: boolean }): string {
  const painter =
    (style?: keyof typeof styles) =>
    (text: string): string =>
      color && style && text ? `\x1b[${styles[style]}m${text}\x1b[0m` : text;
  const title = table.caption ? [painter("best")(plainText(table.caption))] : [];
  if (table.rows.length === 0 && table.empty) return `${[...title, plainText(table.empty)].join("\n")}\n`;

  const columns = table.columns.map((column, index) => {
    const cells = table.rows.map((row) => richCell(row.cells[index]));
    const texts = cells.map((cell) => plainText(cellText(cell, column)) + (cell.star ? "*" : ""));
    const header = plainText(column.header);
    const width = texts.reduce((widest, text) => Math.max(widest, textWidth(text)), textWidth(header));
    return { cells, texts, header, width, align: alignment(column) };
  });
  const groups = columnGroups(table.columns).map(({ title, first, span }) => {
    const text = plainText(title);
    const members = columns.slice(first, first + span);
    const width = members.reduce((sum, column) => sum + column.width + gap.length, -gap.length);
    if (members[0]) members[0].width += Math.max(0, textWidth(text) - width);
    return pad(text, width, "center");
  });
  const lines = [
    ...(groups.length > 0 ? [groups] : []),
    columns.map(({ header, width, align }) => pad(header, width, align)),
    columns.map(({ width }) => painter("faint")("─".repeat(width))),
    ...table.rows.map((row, index) =>
      columns.map(({ cells, texts, width, align }) => {
        const style = cells[index]?.emphasis ?? (row.mark === "baseline" ? "faint" : undefined);
        return pad(texts[index] ?? "", width, align, painter(style));
      }),
    ),
  ].map((cells) => cells.join(gap).trimEnd());
  const notes = (table.notes ?? [])
    .filter((note) => color || note !== emphasisNote)
    .map((note) => painter("faint")(plainText(note)));
  return `${[...title, ...lines, ...notes].join("\n")}\n`;
}
