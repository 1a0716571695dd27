import { sha256 } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { hashOfValue } from "../derivations/derivation.ts";
import type { Task } from "./task.ts";
import type { TaskSource } from "./task-file.ts";

export const versionOf = ({ document, files }: TaskSource): string => hashOfValue([document, files]);

export const basedOn = sha256
  .optional()
  .describe("The document's `version` when you read it. If the task has changed since, nothing is written.");

export function requireUnchanged(task: Task, version: string | undefined): void {
  if (!version || version === versionOf(task)) return;
  throw new Refusal(
    409,
    "changed-meanwhile",
    "Someone has changed the task since you read it. Read it again, and try again.",
  );
}
