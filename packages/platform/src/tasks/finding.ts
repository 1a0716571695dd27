import { z } from "zod";
import { Refusal } from "../calls/refusal.ts";

/** Something wrong with a task. An error stops a push; a warning does not. */
export const finding = z.object({
  severity: z.enum(["error", "warning"]),
  code: z.string(),
  path: z.array(z.union([z.string(), z.number()])).describe("The key in the task file."),
  message: z.string(),
  file: z.string().optional().describe("Where the fault is inside one of the task's files."),
  line: z.number().optional(),
});
export type Finding = z.infer<typeof finding>;
export type KeyPath = Finding["path"];

export const error = (code: string, path: KeyPath, message: string): Finding => ({
  severity: "error",
  code,
  path,
  message,
});
export const warning = (code: string, path: KeyPath, message: string): Finding => ({
  severity: "warning",
  code,
  path,
  message,
});

export const isError = (found: Finding): boolean => found.severity === "error";

export function refuseErrors(findings: Finding[]): void {
  const errors = findings.filter(isError);
  if (errors.length === 0) return;
  const message = errors.slice(0, 10).map((found) => `${found.path.join(".") || "The task"}: ${found.message}`);
  throw new Refusal(422, "invalid-task", message.join(" "), { findings });
}
