import { gunzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import {
  defaultLimits,
  isClutter,
  isZip,
  type Limits,
  type SourceFile,
  UnusableInput,
  unpackZip,
} from "@goldrun/scoring";
import { Header } from "tar/header";
import { Parser } from "tar/parse";
import { sheetsOf } from "./sheets.ts";

/** Nobody keeps annotations in these, so it is not worth saying that they were not read. */
const FOR_THE_EYE = /\.(?:pdf|docx?|pptx?|odt|png|jpe?g|gif)$/i;
/** A workbook in a zip in a gzipped tar, and one to spare. */
const MOST_DEPTH = 5;
/** A larger one is a corpus or a model, and reading it would take a worker past its memory. */
const MOST_GUNZIPPED = 100e6;

export interface Unpacked {
  /** What is left once every container is opened, hidden files too. A workbook gives its sheets, tab-separated. */
  files: SourceFile[];
  /** The containers themselves. */
  containers: SourceFile[];
  /** The first file that could hold annotations unseen: it would not open within the limits, or is no text. */
  unread?: string;
}

/** Opens zips, tars, gzip and workbooks by their content, whatever their names. The limits hold for all together. */
export function unpack(source: SourceFile, limits: Limits): Unpacked {
  const found: Unpacked = { files: [], containers: [] };
  const left = { ...limits };
  const visit = (file: SourceFile, depth: number, matters: boolean): void => {
    const inner = depth < MOST_DEPTH ? contentsOf(file, left) : undefined;
    const isMeant = matters && !isClutter(file.name) && !FOR_THE_EYE.test(file.name);
    if (!inner) {
      found.files.push(file);
      if (isMeant && file.bytes.includes(0) && textOf(file).includes("\0")) found.unread ??= file.name;
      return;
    }
    found.containers.push(file);
    left.entries -= inner.length;
    left.unpackedBytes -= inner.reduce((sum, { bytes }) => sum + bytes.length, 0);
    for (const each of inner) visit(each, depth + 1, isMeant);
  };
  visit(source, 0, true);
  return found;
}

export const textOf = ({ bytes }: SourceFile): string =>
  legacyHookDecode(bytes.subarray(0, defaultLimits.unpackedBytes));

/** Nothing for a file that is no container, is broken, or is past the limits. */
function contentsOf(file: SourceFile, limits: Limits): SourceFile[] | undefined {
  if (file.bytes[0] === 0x1f && file.bytes[1] === 0x8b) return gunzip(file, limits);
  if (!isZip(file.bytes)) return untar(file, limits);
  try {
    const entries = unpackZip(file, limits);
    return sheetsOf(file.name, entries, limits) ?? entries;
  } catch (error) {
    if (error instanceof UnusableInput) return undefined;
    throw error;
  }
}

function gunzip({ name, bytes }: SourceFile, limits: Limits): SourceFile[] | undefined {
  const maxOutputLength = Math.min(limits.unpackedBytes, MOST_GUNZIPPED);
  try {
    return [{ name: name.replace(/\.gz$/i, ""), bytes: gunzipSync(bytes, { maxOutputLength }) }];
  } catch {
    return undefined;
  }
}

function untar({ bytes }: SourceFile, limits: Limits): SourceFile[] | undefined {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const files: SourceFile[] = [];
  let isWhole = true;
  try {
    if (!new Header(whole).cksumValid) return undefined;
    const parser = new Parser({ strict: true });
    parser.on("error", () => {
      isWhole = false;
    });
    parser.on("entry", (entry) => {
      // The archive is given as one buffer, so an entry comes as one slice of it.
      entry.on("data", (slice: Buffer) => files.push({ name: entry.path, bytes: slice }));
    });
    parser.end(whole);
  } catch {
    // Too short for a header, or a number in it is in no known encoding.
    return undefined;
  }
  return isWhole && files.length <= limits.entries ? files : undefined;
}
