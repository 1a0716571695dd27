import { mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TextFile } from "@goldrun/scoring";
import { WrongCall } from "./wrong-call.ts";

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

export function refuseOverwriting(out: string, inputs: string[], option = "--out"): void {
  const isFile = statSync(out, { throwIfNoEntry: false })?.isFile();
  if (isFile && inputs.some((input) => realpathSync(input) === realpathSync(out))) {
    throw new WrongCall(`${out} is one of the inputs. Give another ${option}.`);
  }
}

export const whereReportIs = (out: string): string =>
  `Wrote the report. Open ${join(out, "index.html")}, or run pdflatex report.tex in ${out}.`;
