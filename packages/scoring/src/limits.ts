import { count, Refusal } from "./problems.ts";

/** What one file, folder or zip may hold. */
export interface Limits {
  unpackedBytes: number;
  entries: number;
  rows: number;
  lineBytes: number;
}

export const defaultLimits: Limits = {
  unpackedBytes: 500_000_000,
  entries: 200_000,
  rows: 5_000_000,
  lineBytes: 1_000_000,
};

export function inMegabytes(bytes: number): string {
  return bytes < 100_000 ? count(bytes, "byte") : `${Number((bytes / 1e6).toFixed(1))} MB`;
}

const explanations: Record<keyof Limits, (limit: number) => string> = {
  unpackedBytes: (limit) =>
    `This is larger than the limit of ${inMegabytes(limit)} unpacked. Leave out models, texts and columns that are not needed.`,
  entries: (limit) => `This holds more than the limit of ${count(limit, "file")}. Put all the rows in one table.`,
  rows: (limit) =>
    `This has more than the limit of ${count(limit, "row")}. Leave out repeats and low-ranked candidates.`,
  lineBytes: (limit) =>
    `This line is longer than the limit of ${inMegabytes(limit)} a line. Write one row on each line.`,
};

export function tooLarge(limit: keyof Limits, limits: Limits, file: string, line?: number): Refusal {
  return new Refusal("too-large", explanations[limit](limits[limit]), file, line);
}
