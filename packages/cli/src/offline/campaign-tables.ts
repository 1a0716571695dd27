import { dirname, resolve } from "node:path";
import type { CampaignRun, CampaignTeam } from "@goldrun/analysis";
import { WrongCall } from "../wrong-call.ts";
import { stemOf } from "./analysis-inputs.ts";
import { filled, readSideTable, type SideRow, warnOfUnused } from "./side-table.ts";

/** A run as the table of runs lists it, before it is known whether its board ranks late runs. */
export interface ListedRun extends Omit<CampaignRun, "starred"> {
  timing: keyof typeof timings;
  path: string;
  subtask?: string;
  phase?: string;
}

const flags = { yes: true, y: true, true: true, x: true, 1: true, no: false, n: false, false: false, 0: false };
const timings = { "on-time": "on-time", late: "late", "after-gold": "after-gold" } as const;

function oneOf<Value>(
  row: SideRow,
  column: string,
  values: Record<string, Value>,
  expected: string,
): Value | undefined {
  const cell = row.get(column);
  const key = cell
    ?.toLowerCase()
    .replace(/[ _]/g, "-")
    .replace(/[.,]0$/, "");
  if (key === undefined || Object.hasOwn(values, key)) return key === undefined ? undefined : values[key];
  throw new WrongCall(`${row.place}: ${column} is ${JSON.stringify(cell)}. Expected ${expected}.`);
}

const isQuestion = (header: string, questions: string[]): boolean => header.endsWith("?") || questions.includes(header);

function answersIn({ cells }: SideRow, questions: string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(cells).filter(([header]) => isQuestion(header, questions)));
}

function readRows(path: string, required: string[], optional: string[], questions: string[]): SideRow[] {
  const rows = readSideTable(path, required);
  warnOfUnused(rows, (header) => isQuestion(header, questions), [...required, ...optional]);
  return rows;
}

export function readTeams(path: string, questions: string[]): CampaignTeam[] {
  const names = new Set<string>();
  const details = ["affiliation", "country", "sector", "paper"];
  return readRows(path, ["team"], details, questions).map((row) => {
    const name = filled(row, "team");
    if (names.has(name)) throw new WrongCall(`${row.place}: the team ${JSON.stringify(name)} is listed twice.`);
    names.add(name);
    const [affiliation, country, sector, paper] = details.map(row.get);
    return { name, affiliation, country, sector, paper, answers: answersIn(row, questions) };
  });
}

/** Paths are relative to the table. Each run's id is its place in the table. */
export function readRuns(path: string, questions: string[]): ListedRun[] {
  const optional = ["name", "subtask", "phase", "timing", "baseline", "counts", "left_out"];
  return readRows(path, ["file", "team"], optional, questions).map((row) => {
    const file = filled(row, "file");
    const [baseline, chosen, leftOut] = ["baseline", "counts", "left_out"].map((column) =>
      oneOf(row, column, flags, "yes or no"),
    );
    return {
      id: row.place,
      path: resolve(dirname(path), file.replaceAll("\\", "/")),
      name: row.get("name") ?? stemOf(file),
      team: baseline ? null : filled(row, "team"),
      subtask: row.get("subtask"),
      phase: row.get("phase"),
      timing: oneOf(row, "timing", timings, "on-time, late or after-gold") ?? "on-time",
      chosen,
      leftOut,
      answers: answersIn(row, questions),
    };
  });
}
