import { isError, type LocatedFinding } from "@goldrun/platform/offline";
import type { Limits } from "@goldrun/scoring";
import { show } from "../show.ts";
import { EXIT } from "../wrong-call.ts";
import { loadTask, readTaskFolder, reviewOffline, type TaskFolder } from "./task-folder.ts";

export function printFindings(folder: TaskFolder, findings: LocatedFinding[]): void {
  for (const found of findings.toSorted((a, b) => a.keyLine - b.keyLine)) console.error(folder.describe(found));
}

export function countFindings(findings: LocatedFinding[]): string {
  const errors = findings.filter(isError).length;
  const counted = (amount: number, noun: string): string => `${amount || "no"} ${noun}${amount === 1 ? "" : "s"}`;
  return `${counted(errors, "error")} and ${counted(findings.length - errors, "warning")}`;
}

export async function checkTask(given: string, flags: { limit?: Partial<Limits>; json?: boolean }): Promise<void> {
  const folder = readTaskFolder(given);
  const { task, findings } = await loadTask(folder, flags.limit);
  if (task) findings.push(...(await reviewOffline(task, flags.limit)).map(folder.locate));
  const ready = !findings.some(isError);
  if (!ready) process.exitCode = EXIT.refused;
  if (!flags.json) printFindings(folder, findings);
  show(flags, { findings }, [`The task has ${countFindings(findings)}.${ready ? " It is ready to push." : ""}`]);
}
