import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type Table, toTerminal } from "@goldrun/analysis/tables";
import { Bench, type Measurement, type Suite } from "./harness.ts";

const SUITES = new URL("suites/", import.meta.url);
const SYMBOLS = { units: "units", seconds: "s", mebibytes: "MiB" } as const;

function verdict(measurement: Measurement): string {
  const goals = Object.entries(measurement.goal) as [keyof typeof SYMBOLS, number][];
  if (goals.length === 0) return "";
  const isMet = goals.every(([figure, most]) => (measurement[figure] ?? Infinity) <= most);
  const limits = goals.map(([figure, most]) => `${Number(most.toPrecision(3))} ${SYMBOLS[figure]}`);
  return `${isMet ? "met" : "MISSED"}: ${limits.join(", ")}`;
}

function tableOf(caption: string, { measurements, notes }: Bench): Table {
  return {
    caption,
    columns: [
      { header: "work" },
      { header: "seconds", format: { decimals: 3 } },
      { header: "units", format: { decimals: 1 } },
      { header: "peak MiB", format: "integer" },
      { header: "goal" },
    ],
    rows: measurements.map((one) => ({
      cells: [one.title, one.seconds, one.units, one.mebibytes ?? null, verdict(one)],
    })),
    notes,
  };
}

const suites = readdirSync(SUITES).map((file) => basename(file, ".ts"));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !suites.includes(name));
if (unknown.length > 0) {
  console.error(`There is no suite ${unknown.join(" or ")}. The suites are ${suites.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. A unit is the time of node -e 0.`);
for (const name of asked.length > 0 ? asked : suites) {
  const suite: Suite = (await import(new URL(`${name}.ts`, SUITES).href)).default;
  const bench = new Bench(mkdtempSync(join(tmpdir(), "goldrun-bench-")));
  try {
    await suite(bench);
  } finally {
    rmSync(bench.folder, { recursive: true, force: true });
  }
  for (const table of [...(bench.measurements.length > 0 ? [tableOf(name, bench)] : []), ...bench.tables]) {
    console.log(`\n${toTerminal(table, { color: false }).trimEnd()}`);
  }
}
