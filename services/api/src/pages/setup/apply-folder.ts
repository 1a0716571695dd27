import { Refusal, useCases } from "@goldrun/platform";
import { type Finding, readMoment } from "@goldrun/platform/offline";
import type { Visit } from "../framework/visit.ts";
import type { View } from "../views.ts";
import { nearest } from "./task-edit.ts";

export type Located = Finding & { keyLine?: number };
type Upload = { sha256?: unknown; name?: unknown };

/** Gives the folder to `applyTask`. Findings come back with their lines, and with an error there is no `applied`. */
export async function applyFolder(
  visit: Visit,
  { sha256, name }: Upload,
  more: { dryRun?: true; basedOn: unknown },
): Promise<{ applied?: View<"applyTask">; findings: Located[]; slug?: string; passed: string[] }> {
  const { document, files, findings, keyLines } = await visit.call(useCases.readTaskFolder, { sha256, name });
  if (!document) return { findings, passed: [] };
  const lines = new Map(Object.entries(keyLines));
  const located = (more: Finding[]): Located[] => [
    ...findings,
    ...more.map((found) => ({ ...found, keyLine: nearest(lines, found.path) })),
  ];
  try {
    const applied = await visit.call(useCases.applyTask, {
      document: { ...document, slug: visit.params.task },
      files,
      ...more,
    });
    const passed = applied.changes.flatMap(({ key, after }) =>
      /^phases\.[^.]+\.(?:opens|closes|publishes|releasesGold)$/.test(key) &&
      after &&
      (readMoment(after).time ?? 0) <= +visit.now
        ? key
        : [],
    );
    return { applied, findings: located(applied.findings), slug: document.slug, passed };
  } catch (refusal) {
    if (!(refusal instanceof Refusal) || refusal.code !== "invalid-task") throw refusal;
    return { findings: located(refusal.more.findings as Finding[]), passed: [] };
  }
}
