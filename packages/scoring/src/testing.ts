import { strToU8, zipSync } from "fflate";
import type { Problem, SourceFile, SourceFolder } from "./values.ts";

// Makers of small inputs, for tests.

export type Cells = (string | number)[];

export const SPANS = ["filename", "label", "start_span", "end_span", "text"];

export function file(name: string, text: string): SourceFile {
  return { name, bytes: strToU8(text) };
}

export function tsv(...rows: Cells[]): SourceFile {
  return file("run.tsv", rows.map((cells) => `${cells.join("\t")}\n`).join(""));
}

export function folder(files: Record<string, string>): SourceFolder {
  return { name: "folder", files: Object.entries(files).map(([name, text]) => file(name, text)) };
}

export function zip(files: Record<string, string | Uint8Array>, level: 0 | 6 = 6): SourceFile {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  return { name: "run.zip", bytes: zipSync(Object.fromEntries(entries), { level }) };
}

/** Such as "error empty", for each problem. */
export function codesOf({ problems }: { problems: Problem[] }): string[] {
  return problems.map(({ severity, code }) => `${severity} ${code}`);
}
