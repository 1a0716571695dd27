import { readdirSync, statSync } from "node:fs";
import { type CorpusFormat, lossTable, type Written } from "@goldrun/analysis";
import { formatNumber, type Table } from "@goldrun/analysis/tables";
import { refuseOverwriting, writeFile, writeFolder } from "../write-files.ts";
import { WrongCall } from "../wrong-call.ts";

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
