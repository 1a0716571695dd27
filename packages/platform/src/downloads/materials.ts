import type { Context } from "../context.ts";
import { type Job, job } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { readingLimits } from "../runs/reading-limits.ts";
import { NEVER, timeOf } from "../schedule/moment.ts";
import { blobAt, extraFiles, trainingFiles } from "../tasks/named-files.ts";
import type { Task } from "../tasks/task.ts";
import { repackTexts } from "./repack-texts.ts";

export const materialKinds = ["file", "train", "trainTexts", "codes", "geonames"] as const;

/** Something that teams download apart from any phase. */
export interface Material {
  /** Null for one of the task's own `files`. */
  subtask: string | null;
  kind: (typeof materialKinds)[number];
  split?: string;
  /** Unique within its sub-task. */
  name: string;
  blob: NamedBlob;
  from: number;
}

export function materialsOf(task: Task): Material[] {
  const materials: Material[] = [];
  const add = (
    subtask: string | null,
    kind: Material["kind"],
    path: string,
    from: string | undefined,
    split?: string,
  ): void => {
    const blob = blobAt(task, path);
    const wanted = kind === "trainTexts" ? "train-texts.zip" : blob.name;
    let name = wanted;
    for (let copy = 2; materials.some((other) => other.subtask === subtask && other.name === name); copy += 1)
      name = `${copy}-${wanted}`;
    materials.push({ subtask, kind, split, name, blob, from: timeOf(from, -NEVER) });
  };
  for (const { path, from } of extraFiles(task.document)) add(null, "file", path, from);
  for (const [subtask, rules] of Object.entries(task.document.subtasks)) {
    for (const { path, split } of trainingFiles(subtask, rules)) add(subtask, "train", path, rules.from, split);
    for (const kind of ["trainTexts", "codes", "geonames"] as const)
      if (rules[kind]) add(subtask, kind, rules[kind], rules.from);
  }
  return materials;
}

export function repackingJob(context: Context, task: Task, texts: NamedBlob): Job<NamedBlob> {
  return job(task.id, repackTexts, { texts, limits: readingLimits(context) });
}

/** Asked for at each push, so that the first team to download does not wait. */
export function repackingJobs(context: Context, task: Task): Job[] {
  const training = materialsOf(task).flatMap(({ kind, blob }) => (kind === "trainTexts" ? blob : []));
  const ofBoards = task.boards.flatMap((board) => board.reference.files.released.texts ?? []);
  return [...ofBoards, ...training].map((texts) => ({ ...repackingJob(context, task, texts), lane: "slow" }));
}
