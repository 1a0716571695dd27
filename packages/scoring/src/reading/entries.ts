import { byName } from "../identity/names.ts";
import { defaultLimits, type Limits, tooLarge } from "../limits.ts";
import { quote, Refusal, readingInput } from "../problems.ts";
import type { Source, SourceFile } from "../values.ts";
import { isZip, Zip, type ZipEntry } from "./zip.ts";

export interface Entry {
  /** Its path in the zip or folder, with forward slashes. */
  path: string;
  /** The last part of the path. */
  base: string;
  /** In lower case, with no dot. */
  extension: string;
  index: number;
}

/** A file, a folder or a zip, seen alike. Nothing is unpacked until it is read. */
export interface Entries {
  /** A file on its own is taken whatever its name. */
  isLoneFile: boolean;
  entries: Entry[];
  read(entries: Entry[]): SourceFile[];
}

const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.[^./]|(?:read[-_ ]?me|l[eé]eme)(?![a-z0-9])[^/]*$)/i;

/** What a computer or a person leaves beside the files that were meant. */
export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}

export function entryAt(name: string, index: number): Entry {
  const path = name.replaceAll("\\", "/");
  const base = path.slice(path.lastIndexOf("/") + 1);
  const dot = base.lastIndexOf(".");
  return { path, base, extension: dot < 0 ? "" : base.slice(dot + 1).toLowerCase(), index };
}

/** Every file, clutter too. */
function allEntries(source: Source, limits: Limits): Entries {
  const files = "files" in source ? source.files : [source];
  if (files.length > limits.entries) throw tooLarge("entries", limits, source.name);
  // A zip that is itself past the limit is refused unread too.
  if (files.reduce((sum, file) => sum + (file.size ?? file.bytes.length), 0) > limits.unpackedBytes) {
    throw tooLarge("unpackedBytes", limits, source.name);
  }
  const zip = "bytes" in source && isZip(source.bytes) ? new Zip(source, limits) : undefined;
  return {
    isLoneFile: !zip && "bytes" in source,
    entries: (zip?.entries ?? files).map(({ name }, index) => entryAt(name, index)).filter(({ base }) => base !== ""),
    read: (entries) =>
      zip?.unpack(entries.map(({ index }) => zip.entries[index] as ZipEntry)) ??
      entries.map(({ index }) => files[index] as SourceFile),
  };
}

/** The files that a person meant to send, in the order of their paths. */
export function openSource(source: Source, limits: Limits): Entries {
  const all = allEntries(source, limits);
  if (all.isLoneFile) return all;
  const entries = all.entries.filter(({ path }) => !isClutter(path)).sort((a, b) => byName(a.path, b.path));
  if (entries.some(({ path }) => path === "[Content_Types].xml" || path === "META-INF/manifest.xml")) {
    const message = `This is a workbook or an office document, not a text table. Save the sheet as "CSV UTF-8".`;
    throw new Refusal("unreadable", message, source.name);
  }
  const inner = entries.find(({ extension }) => extension === "zip");
  if (inner) {
    const message = `This holds a zip, ${quote(inner.path)}, and the limit is no zip inside another. Use the inner zip on its own, or unpack it.`;
    throw new Refusal("too-large", message, source.name);
  }
  return { ...all, entries };
}

/** Every file in a zip, under the name that the zip gives it, which is not safe as a path. Throws `UnusableInput`. */
export function unpackZip(source: SourceFile, limits: Limits = defaultLimits): SourceFile[] {
  return readingInput("zip", () => {
    const { entries, read } = allEntries(source, limits);
    return read(entries);
  });
}
