import { mkdirSync, readdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CorpusFormat, lossTable, type Written } from "@goldrun/analysis";
import { formatNumber, plainText, type Table, toTerminal } from "@goldrun/analysis/tables";
import type { TextFile } from "@goldrun/scoring";
import { useColor } from "../terminal.ts";
import { WrongCall } from "../wrong-call.ts";

/** Prints `value` for a script, or else the tables and sentences for a person. */
export function show({ json }: { json?: boolean }, value: unknown, parts: (Table | string)[]): void {
  const color = useColor();
  const print = (part: Table | string): string =>
    typeof part === "string" ? plainText(part) : toTerminal(part, { color }).trimEnd();
  console.log(json ? JSON.stringify(value, null, 2) : parts.map(print).join("\n\n"));
}

export function writeFile(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (error) {
    throw new WrongCall(`Cannot write ${path}: ${(error as Error).message}`);
  }
}

export function writeFolder(folder: string, files: TextFile[]): void {
  for (const { name, text } of files) writeFile(join(folder, name), text);
}

export function refuseOverwriting(out: string, inputs: string[]): void {
  const isFile = statSync(out, { throwIfNoEntry: false })?.isFile();
  if (isFile && inputs.some((input) => realpathSync(input) === realpathSync(out))) {
    throw new WrongCall(`${out} is one of the inputs. Give another --out.`);
  }
}

/** Never over one of `inputs`, and never among older annotations, which would pass for a part of these. */
export function saveCorpus(out: string, format: CorpusFormat, written: Written, inputs: string[]): (Table | string)[] {
  const existing = statSync(out, { throwIfNoEntry: false });
  refuseOverwriting(out, inputs);
  if (/\.zip$/i.test(out))
    throw new WrongCall("This command writes no zip. Give a table's or a folder's name as --out.");
  if (format === "table" || format === "conll") writeFile(out, written.files[0]?.text ?? "");
  else if (existing?.isDirectory() && readdirSync(out).length > 0)
    throw new WrongCall(`${out} is not empty. Give a new folder.`);
  else writeFolder(out, written.files);
  return [
    ...(written.losses.length > 0 ? [lossTable(written.losses)] : []),
    `Annotations written to ${out}: ${formatNumber(written.mentions)}.`,
  ];
}

export const whereReportIs = (out: string): string =>
  `Wrote the report. Open ${join(out, "index.html")}, or run pdflatex report.tex in ${out}.`;
