import type { Shape, TableVisitor } from "./columns.ts";
import { missingColumn, missingColumns, type Positions, positionsInHeader } from "./columns.ts";
import { notATable } from "./layout.ts";
import type { Lines } from "./lines.ts";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|NaN/g;

/** Numbers are kept as written: a SNOMED CT code can have more digits than a double, and 250.0 is not 250. */
function parseObject(line: string): Record<string, unknown> | undefined {
  if (!/^\s*\{/.test(line)) return undefined;
  try {
    return JSON.parse(
      line.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : token === "NaN" ? "null" : `"${token}"`)),
    );
  } catch {
    return undefined;
  }
}

function cellOf(value: unknown): string {
  return typeof value === "string" || typeof value === "boolean" ? String(value) : "";
}

export function readJsonLines(lines: Lines, shape: Shape, visitor: TableVisitor): void {
  const key = shape.required[0] ?? "document";
  const answer = shape.required.includes("class") ? "class" : "code";
  const allKeys = new Set<string>();
  let first: { line: string; number: number } | undefined;
  let known: { keys: string; positions: Positions } | undefined;

  while (lines.next()) {
    const { line, number, start } = lines;
    if (line.trim() === "") continue;
    first ??= { line, number };
    const object = parseObject(line) ?? {};
    const keys = Object.keys(object);
    if (known?.keys !== keys.join("\n")) {
      known = { keys: keys.join("\n"), positions: positionsInHeader(keys, shape) };
      for (const name of keys) allKeys.add(name);
    }
    const { positions } = known;
    const values = Object.values(object);
    const cells = values.map(cellOf);
    const answers = values[positions[answer]];
    // For a mention, a list could be a composite or ranked candidates, and they score differently.
    if (!cells[positions[key]]?.trim() || (Array.isArray(answers) && shape.required.includes("start"))) {
      visitor.skip(number, start);
    } else if (Array.isArray(answers) && answers.length > 0) {
      for (const one of answers) visitor.row(cells.with(positions[answer], cellOf(one)), positions, number, start);
    } else {
      visitor.row(cells, positions, number, start);
    }
  }
  if (!first) return;
  if (allKeys.size === 0) throw notATable(first, shape, lines.name);
  const missing = missingColumns(positionsInHeader([...allKeys], shape), shape);
  if (missing.length > 0) throw missingColumn(missing, [...allKeys], lines.name, first.number);
}
