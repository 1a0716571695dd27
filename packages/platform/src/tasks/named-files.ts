import type { NamedBlob } from "../files/store-file.ts";
import type { KeyPath } from "./finding.ts";
import type { PhaseRules, SubtaskRules, TaskDocument, TaskSource } from "./task-file.ts";

/** A path in the task file, and the key that holds it. */
export interface NamedFile {
  path: string;
  key: KeyPath;
}

const at = (key: KeyPath, path: string | undefined): NamedFile[] => (path === undefined ? [] : [{ path, key }]);

export function proseFiles({ description, agreement }: TaskDocument): NamedFile[] {
  return [...at(["description"], description), ...at(["agreement"], agreement)];
}

export function trainingFiles(subtask: string, { train = [] }: SubtaskRules): (NamedFile & { split?: string })[] {
  const key = ["subtasks", subtask, "train"];
  if (typeof train === "string") return at(key, train);
  if (Array.isArray(train)) return train.flatMap((path, index) => at([...key, index], path));
  return Object.entries(train).map(([split, path]) => ({ path, key: [...key, split], split }));
}

export function extraFiles(document: TaskDocument): (NamedFile & { from?: string })[] {
  return document.files.map((file, index) => ({
    ...(typeof file === "string" ? { path: file } : file),
    key: ["files", index],
  }));
}

/** What a phase gives one sub-task under a key that takes one value, or one for each. */
export function valueFor(
  phase: string,
  rules: PhaseRules,
  key: "gold" | "texts" | "documents",
  subtask: string,
): NamedFile | undefined {
  const value = rules[key];
  return (
    typeof value === "object" ? at(["phases", phase, key, subtask], value[subtask]) : at(["phases", phase, key], value)
  )[0];
}

export const isDocumentsKeyword = (value: string): value is "gold" | "all" => value === "gold" || value === "all";

/** Every place where the document names a file. */
export function namedFiles(document: TaskDocument): NamedFile[] {
  return [
    ...proseFiles(document),
    ...extraFiles(document),
    ...Object.entries(document.subtasks).flatMap(([subtask, rules]) => [
      ...trainingFiles(subtask, rules),
      ...(["trainTexts", "codes", "geonames"] as const).flatMap((key) => at(["subtasks", subtask, key], rules[key])),
    ]),
    ...Object.entries(document.phases).flatMap(([phase, rules]) =>
      Object.keys(rules.gold).flatMap((subtask) =>
        (["gold", "texts", "documents"] as const).flatMap((key) => {
          const given = valueFor(phase, rules, key, subtask);
          return !given || (key === "documents" && isDocumentsKeyword(given.path)) ? [] : given;
        }),
      ),
    ),
  ];
}

export function blobAt(source: TaskSource, path: string): NamedBlob {
  const blob = Object.hasOwn(source.files, path) ? source.files[path] : undefined;
  if (!blob) throw new Error(`The task has no file for ${path}`);
  return { name: blob.name, sha256: blob.sha256 };
}
