import { posix } from "node:path";
import { type Limits, type SourceFile, UnusableInput, unpackZip, zipFolder } from "@goldrun/scoring";
import type { Derivation } from "../derivations/derivation.ts";
import { plainName } from "../files/plain-name.ts";
import type { NamedBlob, StoredFile } from "../files/store-file.ts";
import { error, isError, type KeyPath } from "./finding.ts";
import { namedFiles } from "./named-files.ts";
import type { TaskDocument } from "./task-file.ts";
import { type LocatedFinding, readTaskYaml } from "./task-yaml.ts";

export interface UnpackedFolder {
  /** Why this is no task folder at all. */
  fault?: string;
  /** Absent when a finding is an error. */
  document?: TaskDocument;
  files: Record<string, StoredFile>;
  findings: LocatedFinding[];
  /** The line in the task file of each dotted key. */
  keyLines: Record<string, number>;
}

const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.[^./])/;

/** A name in the zip is only ever a key in a map. macOS writes accents decomposed, and people type them composed. */
const keyOf = (path: string): string => posix.normalize(path.replaceAll("\\", "/").normalize("NFC")).replace(/\/$/, "");

/** The one nearest the top. Where several are, the one in a folder named as the task is. */
function findTaskFile(paths: string[], slug: string): { path?: string; fault?: string } {
  const found = paths.filter((path) => posix.basename(path) === "task.yaml" && !CLUTTER.test(path));
  const depth = (path: string): number => path.split("/").length;
  const least = found.reduce((depths, path) => Math.min(depths, depth(path)), Number.POSITIVE_INFINITY);
  const top = found.filter((path) => depth(path) === least);
  const path = top.length === 1 ? top[0] : top.find((each) => posix.basename(posix.dirname(each)) === slug);
  if (path) return { path };
  if (top.length > 1) return { fault: `This holds ${top.length} task folders, and none is named "${slug}". Send one.` };
  const misnamed = paths.map((each) => posix.basename(each)).find((name) => /^task\.ya?ml(?:\.txt)?$/i.test(name));
  const advice =
    misnamed && misnamed !== "task.yaml"
      ? `Rename ${misnamed} to task.yaml.`
      : "Send a zip of the folder that holds it.";
  return { fault: `There is no task.yaml in this. ${advice}` };
}

/** The file at this path, or the folder there as a zip, as `goldrun task push` would send it. */
function fileAt(held: Map<string, Uint8Array>, path: string): SourceFile | undefined {
  const [bytes, name] = [held.get(path), path === "." ? "folder" : posix.basename(path)];
  if (bytes) return { name, bytes };
  const prefix = path === "." ? "" : `${path}/`;
  const files = [...held].flatMap(([inner, bytes]) =>
    inner.startsWith(prefix) ? { name: inner.slice(prefix.length), bytes } : [],
  );
  return files.length > 0 ? zipFolder({ name, files }) : undefined;
}

function whyMissing(written: string, path: string, paths: string[]): string {
  if (/^(?:[/\\~]|[a-z]:)/i.test(written))
    return `${written} is a place on your machine. Put the file beside task.yaml, and name it from there.`;
  if (path === ".." || path.startsWith("../"))
    return `${written} is outside what you sent. Send a folder that holds it too, or move it beside task.yaml.`;
  const alike = paths.find((other) => other.toLowerCase() === path.toLowerCase());
  return `${written} is not in the folder.${alike ? ` There is ${posix.basename(alike)}: mind the capitals.` : ""}`;
}

function keysIn(value: unknown, above: KeyPath = []): KeyPath[] {
  const inner = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [above, ...inner.flatMap(([key, part]) => keysIn(part, [...above, key]))];
}

export const unpackTaskFolder: Derivation<{ zip: NamedBlob; slug: string; limits: Limits }, UnpackedFolder> = {
  name: "unpack-task-folder",
  version: "1",
  lane: "fast",
  async compute({ zip, slug, limits }, { read, write }) {
    const nothing = { files: {}, findings: [], keyLines: {} };
    let held: Map<string, Uint8Array>;
    try {
      held = new Map(unpackZip(await read(zip), limits).map(({ name, bytes }) => [keyOf(name), bytes]));
    } catch (fault) {
      if (!(fault instanceof UnusableInput)) throw fault;
      return { ...nothing, fault: fault.problems[0]?.message };
    }
    const paths = [...held.keys()];
    const { path: taskFile, fault } = findTaskFile(paths, slug);
    if (!taskFile) return { ...nothing, fault };
    const { document, findings, locate } = readTaskYaml(held.get(taskFile) as Uint8Array);
    if (!document) return { ...nothing, findings };

    const found = new Map<string, SourceFile | undefined>();
    for (const { path: written, key } of namedFiles(document)) {
      if (found.has(written)) continue;
      const path = keyOf(`${posix.dirname(taskFile)}/${written}`);
      found.set(written, fileAt(held, path));
      if (!found.get(written)) findings.push(locate(error("missing-file", key, whyMissing(written, path, paths))));
    }
    if (findings.some(isError)) return { ...nothing, findings };
    const files = [...(found as Map<string, SourceFile>)].map(([written, { name, bytes }]) => [
      written,
      { ...write(plainName(name), bytes), size: bytes.length },
    ]);
    const keyLines = keysIn(document).map((key) => [key.join("."), locate(error("", key, "")).keyLine]);
    return { document, files: Object.fromEntries(files), findings, keyLines: Object.fromEntries(keyLines) };
  },
};
