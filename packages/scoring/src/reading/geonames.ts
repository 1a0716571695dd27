import { codeKey } from "../identity/codes.ts";
import type { Limits } from "../limits.ts";
import { quote, Refusal } from "../problems.ts";
import type { Source, SourceFile } from "../values.ts";
import { isNumber, numberIn, splitLine } from "./cells.ts";
import { openSource } from "./entries.ts";
import { decode, Lines } from "./lines.ts";

export interface Point {
  latitude: number;
  longitude: number;
}

/** Where each GeoNames id is. */
export class GeoNames {
  private readonly positions = new Map<number, number>();
  private readonly degrees: number[] = [];

  get size(): number {
    return this.positions.size;
  }

  add(id: number, latitude: number, longitude: number): void {
    this.positions.set(id, this.degrees.push(latitude, longitude) - 2);
  }

  locate(code: string): Point | undefined {
    const position = this.positions.get(numberIn(codeKey(code)));
    if (position === undefined) return undefined;
    return { latitude: this.degrees[position] as number, longitude: this.degrees[position + 1] as number };
  }
}

/** The whole world's dump is longer than a string can be. */
const PIECE_BYTES = 1 << 24;

/** Reads a dump: no header, and tab-separated with the id first and the coordinates fifth and sixth. */
export function readGeoNames(source: Source, limits: Limits): GeoNames {
  const places = new GeoNames();
  // The whole world's dump is also past the size that a run may have.
  const { entries, read } = openSource(source, { ...limits, unpackedBytes: Math.max(limits.unpackedBytes, 2 ** 31) });
  for (const file of read(entries)) addDump(places, file, limits);
  if (places.size === 0) throw new Refusal("empty", "There is no place here. Expected a GeoNames dump.", source.name);
  return places;
}

function addDump(places: GeoNames, { name, bytes }: SourceFile, limits: Limits): void {
  for (let start = 0, linesBefore = 0; start < bytes.length; ) {
    const end = bytes.indexOf(10, start + PIECE_BYTES) + 1 || bytes.length;
    const lines = new Lines(name, decode({ name, bytes: bytes.subarray(start, end) }), limits);
    lines.number = linesBefore;
    while (lines.next()) {
      // A dump has quotes only within names, unless it was saved again with every cell quoted.
      const cells = lines.line.startsWith('"') ? splitLine(lines.line, "\t") : lines.line.split("\t", 6);
      const [id = "", , , , latitude = "", longitude = ""] = cells;
      if (isNumber(id) && Math.abs(numberIn(latitude)) <= 90 && Math.abs(numberIn(longitude)) <= 180) {
        places.add(numberIn(id), numberIn(latitude), numberIn(longitude));
      } else if (lines.line.trim() !== "" && !/^geoname_?id\t/i.test(lines.line)) {
        const message = `Found ${quote(lines.line)}. A line of a GeoNames dump has tabs, the id first, and latitude and longitude fifth and sixth. Use a dump as GeoNames publishes it, such as allCountries.txt.`;
        throw new Refusal("unreadable", message, name, lines.number);
      }
    }
    linesBefore = lines.number;
    start = end;
  }
}
