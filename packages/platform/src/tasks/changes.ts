import { z } from "zod";
import { namedFiles } from "./named-files.ts";
import type { TaskSource } from "./task-file.ts";

export const change = z.object({ key: z.string(), before: z.string().nullable(), after: z.string().nullable() });
export type Change = z.infer<typeof change>;

/** Each value by its dotted key. A path is shown with its file's hash, so that new contents are a change too. */
function flatten({ document, files }: TaskSource): Map<string, string> {
  const values = new Map<string, string>();
  const paths = new Set(namedFiles(document).map((file) => file.path));
  const visit = (value: unknown, key: string): void => {
    if (typeof value === "object" && value !== null) {
      for (const [inner, part] of Object.entries(value)) visit(part, key ? `${key}.${inner}` : inner);
    } else if (value !== undefined) {
      const hash = typeof value === "string" && paths.has(value) ? files[value]?.sha256.slice(0, 8) : undefined;
      values.set(key, hash ? `${value} (${hash})` : String(value));
    }
  };
  visit(document, "");
  return values;
}

export function changesBetween(before: TaskSource | undefined, after: TaskSource): Change[] {
  const [old, next] = [before ? flatten(before) : new Map<string, string>(), flatten(after)];
  return [...new Set([...next.keys(), ...old.keys()])]
    .map((key) => ({ key, before: old.get(key) ?? null, after: next.get(key) ?? null }))
    .filter((found) => found.before !== found.after);
}
