import { posix } from "node:path";

const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
/** At four bytes each, this leaves room for a copy's number within the 255 that file systems allow. */
const MOST_CHARACTERS = 60;

/** One part of a path, which unpacks as itself on any system and is no option to a shell command. */
export function safeName(text: string): string {
  const plain = text.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_");
  const name =
    Array.from(plain)
      .slice(0, MOST_CHARACTERS)
      .join("")
      .replace(/^[._-]+|[._]+$/g, "") || "unnamed";
  return RESERVED_ON_WINDOWS.test(name) ? `_${name}` : name;
}

/** `.tsv`, or nothing where the name ends in no plain extension. */
export function extensionOf(fileName: string): string {
  return /^\.[a-z0-9]{1,8}$/i.exec(posix.extname(fileName))?.[0] ?? "";
}

/** Gives out paths that differ even where case is ignored, by numbering the later ones. */
export function distinctPaths(): (stem: string, ending?: string) => string {
  const nextCopy = new Map<string, number>();
  const folded = (path: string): string => path.normalize("NFKC").toUpperCase();
  return (stem, ending = "") => {
    const wanted = folded(stem + ending);
    let [path, copy] = [stem + ending, nextCopy.get(wanted) ?? 2];
    while (nextCopy.has(folded(path))) path = `${stem}-${copy++}${ending}`;
    nextCopy.set(folded(path), 2).set(wanted, copy);
    return path;
  };
}
