import type { Limits } from "../limits.ts";
import type { FileOptions } from "../options/options.ts";
import { readingInput } from "../problems.ts";
import type { Source, SourceFile } from "../values.ts";
import { readAnnotations } from "./annotations.ts";
import { shapeOf } from "./columns.ts";
import { openSource } from "./entries.ts";
import { filesOfRun } from "./read-rows.ts";

const cutAtLastSlash = (path: string): [folder: string, base: string] => {
  const slash = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"));
  return [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
};

/**
 * The runs in a zip that was rejected as `several-runs`, each named by its path: a whole table, or a folder with a file
 * for each document. Throws `UnusableInput`.
 */
export function splitRuns(zip: SourceFile, options: FileOptions, limits: Limits): Source[] {
  const { tables, brat, read } = readingInput("run", () => {
    const opened = openSource(zip, limits);
    return { ...filesOfRun(opened, shapeOf(options)), read: opened.read };
  });
  const folders = new Map<string, SourceFile[]>();
  for (const file of tables.length > 0 ? tables : readingInput("run", () => read(brat))) {
    const [folder] = cutAtLastSlash(file.name);
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(file);
  }
  const documentsOf = (table: SourceFile): string[] => readAnnotations(table, options, limits).documents;
  const areOneForEachDocument = (some: SourceFile[]): boolean => {
    const named = some.map(documentsOf);
    return (
      some.length > 1 && named.every(({ length }) => length <= 1) && new Set(named.flat()).size === named.flat().length
    );
  };
  return [...folders].flatMap(([folder, files]): Source[] => {
    if (tables.length > 0 && !areOneForEachDocument(files)) return files;
    return [{ name: folder || ".", files: files.map(({ name, bytes }) => ({ name: cutAtLastSlash(name)[1], bytes })) }];
  });
}
