import { Buffer, isUtf8 } from "node:buffer";
import { type Limits, tooLarge } from "../limits.ts";
import { Refusal } from "../problems.ts";
import type { SourceFile } from "../values.ts";

const ofTables = new TextDecoder("utf-8", { fatal: true });
// A byte-order mark in a document counts towards its offsets.
const ofDocuments = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decode(file: SourceFile, as: "table" | "document" = "table"): string {
  const { bytes } = file;
  try {
    return (as === "table" ? ofTables : ofDocuments).decode(bytes);
  } catch {
    if (!isUtf8(bytes)) throw notUtf8(file.name, bytes);
    throw new Refusal("too-large", "This file is larger than the 536 MB that can be read as one text.", file.name);
  }
}

function notUtf8(name: string, bytes: Uint8Array): Refusal {
  let line = 1;
  for (let start = 0; ; line++) {
    const end = bytes.indexOf(10, start);
    if (end < 0 || !isUtf8(bytes.subarray(start, end))) break;
    start = end + 1;
  }
  const cure = `Save the file as UTF-8: "CSV UTF-8" in a spreadsheet, or encoding="utf-8" in Python.`;
  const message = `This line is not UTF-8. The file may be in Latin-1, Windows-1252 or UTF-16. ${cure}`;
  return new Refusal("not-utf8", message, name, line);
}

/** Walks the physical lines of a file, and holds each to the limit. */
export class Lines {
  /** The line that `next` last moved to, less its ending. */
  line = "";
  /** From 1. */
  number = 0;
  start = 0;
  /** Where the next line starts. */
  rest = 0;

  readonly name: string;
  readonly text: string;
  private readonly limits: Limits;

  constructor(name: string, text: string, limits: Limits) {
    this.name = name;
    // Excel for Mac ends lines with a carriage return alone.
    this.text = text.includes("\n") ? text : text.replaceAll("\r", "\n");
    this.limits = limits;
  }

  /** Moves to the next line that is not empty. */
  next(): boolean {
    const { text } = this;
    let start = this.rest;
    while (start < text.length && text.charCodeAt(start) === 10) start++;
    if (start >= text.length) return false;
    let end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    this.number += start - this.rest + 1;
    this.start = start;
    this.rest = end + 1;
    while (text.charCodeAt(end - 1) === 13 && end > start) end--;
    this.line = text.slice(start, end);
    if ((end - start) * 3 > this.limits.lineBytes && Buffer.byteLength(this.line) > this.limits.lineBytes) {
      throw tooLarge("lineBytes", this.limits, this.name, this.number);
    }
    return true;
  }

  /**
   * Moves on to the next line only if it is short and matches `pattern`, which is sticky and ends in a line feed.
   * One call of a pattern does for a plain line what would take a dozen, which counts most while the code is cold.
   */
  nextMatching(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.rest;
    const match = pattern.exec(this.text);
    if (!match || (pattern.lastIndex - this.rest) * 3 > this.limits.lineBytes) return undefined;
    this.number++;
    this.start = this.rest;
    this.rest = pattern.lastIndex;
    return match;
  }

  /** A second walker, from the same place. */
  ahead(): Lines {
    return Object.assign(Object.create(Lines.prototype), this);
  }
}
