import type { Source } from "@goldrun/scoring";
import { zipSync } from "fflate";
import type { Mutator } from "./mutator.ts";

/** By name. One is given as a file, and several as a folder or a zip. */
export type Files = Record<string, string | Uint8Array>;

export const TEXTS = { "a.txt": "Vive en Lugo 😀 y tose.\nVa a Vigo.", "b.txt": "Nació en Ávila, con fiebre." };

const HEADER = ["filename", "label", "start_span", "end_span", "text", "code", "source", "class"];
const ROWS = [
  ["a", "GPE_NOM", 8, 12, "Lugo", "3117814", "GN", "RESIDENCIA"],
  ["a", "SINTOMA", 17, 21, "tose", "49727002+1", "SCTID", "OTHER"],
  ["a", "GPE_NOM", 28, 32, "Vigo", "8CJH67RH+6P", "PC", "MOVIMIENTO"],
  ["b", "ENFERMEDAD", 20, 26, "fiebre", "386661006", "SCTID", "OTHER"],
  ["b", "PROTEINAS", 9, 14, "Ávila", "NOCODE", "GN", "LUGAR-NATAL"],
];

const lines = (rows: unknown[]): string => `${rows.join("\n")}\n`;
const brat = (document: string, label?: string): string =>
  lines(
    ROWS.filter((row) => row[0] === document).flatMap(([, own, start, end, text, code], index) => [
      `T${index}\t${label ?? own} ${start} ${end}\t${text}`,
      `#${index}\tAnnotatorNotes T${index}\t${code}`,
    ]),
  );

/** The same annotations in every format that a run may have. With `label`, they all have that one. */
export function annotationFormats(label?: string): Files[] {
  const rows = ROWS.map(([document, own, ...rest]) => [document, label ?? own, ...rest]);
  const table = lines([HEADER, ...rows].map((row) => row.join("\t")));
  const objects = rows.map((row) => Object.fromEntries(HEADER.map((name, index) => [name, row[index]])));
  return [
    { "run.tsv": table },
    { "run.tsv": lines(rows.map((row) => row.join("\t"))) },
    { "run.tsv": Buffer.from(`\ufeff${table}`, "utf16le") },
    { "run.csv": lines([HEADER, ...rows].map((row) => `"${row.join('","')}"\r`)) },
    { "run.jsonl": lines(objects.map((object) => JSON.stringify(object))) },
    { "a.ann": brat("a", label), "b.ann": brat("b", label), ...TEXTS },
    { "one/run.tsv": table, "__MACOSX/._run.tsv": "\0" },
  ];
}

export function sourceOf(files: Files): Source {
  const all = Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) }));
  return all.length === 1 && all[0] ? all[0] : { name: "folder", files: all };
}

/** Changes one file's bytes or its name, or the zip round them. */
export function mutatedSource(mutator: Mutator, files: Files): Source {
  const { [mutator.pick(Object.keys(files))]: _, ...others } = files;
  const [name, content] = Object.entries(files).find(([known]) => !(known in others)) ?? ["", ""];
  const changed: Files =
    mutator.below(8) === 0
      ? { ...others, [mutator.mutate(name).toString().slice(0, 300)]: content }
      : { ...others, [name]: mutator.mutate(content) };
  const zip = (packed: Files): Uint8Array =>
    zipSync(Object.fromEntries(Object.entries(packed).map(([path, text]) => [`in/${path}`, Buffer.from(text)])), {
      level: mutator.pick([0, 6]),
      mtime: "2020-01-01",
    });
  const way = mutator.below(5);
  if (way > 1) return sourceOf(changed);
  return { name: "files.zip", bytes: way === 0 ? zip(changed) : mutator.mutate(zip(files)) };
}
