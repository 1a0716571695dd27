import { Buffer } from "node:buffer";
import { crc32, gunzipSync } from "node:zlib";
import { inMegabytes, type Limits, tooLarge } from "../limits.ts";
import { quote, Refusal } from "../problems.ts";
import type { SourceFile } from "../values.ts";

// The directory is read here because fflate trusts the sizes that a zip states and checks no checksum, so it can
// return a file cut short, and yauzl is five times slower on thousands of small entries. zlib does the inflating.

export interface ZipEntry {
  name: string;
  size: number;
  packedSize: number;
  /** Where the entry's own header is. */
  offset: number;
  method: number;
  checksum: number;
  isEncrypted: boolean;
}

const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const IN_ZIP64_FIELD = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

export class Zip {
  readonly entries: ZipEntry[] = [];
  private readonly name: string;
  private readonly limits: Limits;
  private readonly bytes: Buffer;
  private readonly view: DataView;

  constructor({ name, bytes }: SourceFile, limits: Limits) {
    this.name = name;
    this.limits = limits;
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.guarded(() => this.readDirectory());
  }

  /** The bytes of these entries. It never holds more than their stated sizes, which are within the limit. */
  unpack(entries: ZipEntry[]): SourceFile[] {
    for (const { name, method, isEncrypted } of entries) {
      if (!isEncrypted && (method === STORED || method === DEFLATED)) continue;
      const found = isEncrypted ? "has a password" : "is compressed by a method other than Deflate";
      const message = `${quote(name)} in this zip ${found}. Make an ordinary zip, as "zip -r" does.`;
      throw new Refusal("unreadable", message, this.name);
    }
    return this.guarded(() => {
      const inflated = this.inflate(entries.filter(({ method }) => method === DEFLATED));
      let taken = 0;
      return entries.map((entry) => {
        if (entry.method === STORED) return { name: entry.name, bytes: this.stored(entry) };
        taken += entry.size;
        return { name: entry.name, bytes: inflated.subarray(taken - entry.size, taken) };
      });
    });
  }

  private readDirectory(): void {
    const { view, limits } = this;
    const end = this.bytes.lastIndexOf(END_OF_DIRECTORY);
    if (end < 0) throw this.broken();
    let length = view.getUint16(end + 10, true);
    let at = view.getUint32(end + 16, true);
    if (end >= 20 && view.getUint32(end - 20, true) === ZIP64_LOCATOR) {
      const record = this.uint64(end - 12);
      length = this.uint64(record + 32);
      at = this.uint64(record + 48);
    }
    if (length > limits.entries) throw tooLarge("entries", limits, this.name);
    let unpacked = 0;
    // Some writers let the stated number of entries wrap at 65,536, so the directory itself is what is counted.
    while (view.getUint32(at, true) === DIRECTORY_ENTRY) {
      const extra = at + 46 + view.getUint16(at + 28, true);
      const comment = extra + view.getUint16(at + 30, true);
      const entry: ZipEntry = {
        name: this.bytes.toString("utf8", at + 46, extra),
        size: view.getUint32(at + 24, true),
        packedSize: view.getUint32(at + 20, true),
        offset: view.getUint32(at + 42, true),
        method: view.getUint16(at + 10, true),
        checksum: view.getUint32(at + 16, true),
        isEncrypted: (view.getUint16(at + 8, true) & 1) === 1,
      };
      this.readZip64Sizes(entry, extra, comment);
      // Some writers mark an empty file as deflated, and write no stream for it.
      if (entry.packedSize === 0) entry.method = STORED;
      unpacked += entry.size;
      if (unpacked > limits.unpackedBytes) throw tooLarge("unpackedBytes", limits, this.name);
      if (this.entries.push(entry) > limits.entries) throw tooLarge("entries", limits, this.name);
      at = comment + view.getUint16(at + 32, true);
    }
    const packed = this.entries.reduce((sum, entry) => sum + entry.packedSize, 0);
    if (this.entries.length < length || packed > this.bytes.length) throw this.broken();
  }

  private readZip64Sizes(entry: ZipEntry, from: number, to: number): void {
    for (let field = from; field + 4 <= to; field += 4 + this.view.getUint16(field + 2, true)) {
      if (this.view.getUint16(field, true) !== 1) continue;
      const large = (["size", "packedSize", "offset"] as const).filter((key) => entry[key] === IN_ZIP64_FIELD);
      for (const [index, key] of large.entries()) entry[key] = this.uint64(field + 4 + 8 * index);
    }
  }

  private packed({ offset, packedSize }: ZipEntry): Uint8Array {
    const { view, bytes } = this;
    const start = offset + 30 + view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true);
    if (view.getUint32(offset, true) !== LOCAL_HEADER || start + packedSize > bytes.length) throw this.broken();
    return new Uint8Array(bytes.buffer, bytes.byteOffset + start, packedSize);
  }

  private stored(entry: ZipEntry): Uint8Array {
    const bytes = this.packed(entry);
    if (bytes.length !== entry.size || crc32(bytes) !== entry.checksum) throw this.broken();
    return bytes;
  }

  /**
   * A zip's entry is a gzip member less its header and trailer. Joined as members, all are inflated by one call, in
   * which zlib checks each one's checksum and size.
   */
  private inflate(entries: ZipEntry[]): Uint8Array {
    if (entries.length === 0) return new Uint8Array(0);
    const stated = entries.reduce((sum, entry) => sum + entry.size, 0);
    const members = new Uint8Array(entries.reduce((sum, entry) => sum + entry.packedSize + 18, 0));
    const trailers = new DataView(members.buffer);
    let at = 0;
    for (const entry of entries) {
      members.set(GZIP_HEADER, at);
      members.set(this.packed(entry), at + 10);
      at += entry.packedSize + 18;
      trailers.setUint32(at - 8, entry.checksum, true);
      trailers.setUint32(at - 4, entry.size, true);
    }
    const inflated = gunzipSync(members, { chunkSize: stated + 64, maxOutputLength: stated + 1 });
    if (inflated.length !== stated) throw this.broken();
    return new Uint8Array(inflated.buffer, inflated.byteOffset, stated);
  }

  private uint64(at: number): number {
    return Number(this.view.getBigUint64(at, true));
  }

  /** Reading past the end, and whatever zlib refuses, mean that the zip is broken. */
  private guarded<Value>(read: () => Value): Value {
    try {
      return read();
    } catch (error) {
      const code = String((error as { code?: unknown }).code);
      if (code === "ERR_BUFFER_TOO_LARGE") {
        const limit = inMegabytes(this.limits.unpackedBytes);
        const message = `This zip unpacks to more than it states, so it cannot be held to the limit of ${limit} unpacked. Zip the files again.`;
        throw new Refusal("too-large", message, this.name);
      }
      throw error instanceof RangeError || code.startsWith("Z_") ? this.broken() : error;
    }
  }

  private broken(): Refusal {
    const message = "This zip is broken: it may have been cut short while it was copied. Zip the files again.";
    return new Refusal("unreadable", message, this.name);
  }
}
