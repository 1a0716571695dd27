import { posix } from "node:path";

/** Separators, what Windows refuses, and what disguises a name on the screen. */
const UNPORTABLE = /[/\\<>:"|?*\p{Cc}\p{Cf}\p{Cs}]/gu;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
/** This leaves room for a copy's number within the 255 that file systems allow. */
const MOST_BYTES = 240;

/** Someone else's name, as one visible part of a path that is itself on any system, and no option to a command. */
export function portableName(name: string): string {
  const characters = Array.from(name.replace(UNPORTABLE, "_")).slice(-MOST_BYTES);
  while (Buffer.byteLength(characters.join("")) > MOST_BYTES) characters.shift();
  const portable = characters.join("").replace(/^[.\s~-]|[.\s]$/g, "_");
  return portable === "" || WINDOWS_DEVICE.test(portable) ? `_${portable}` : portable;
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
