import { eq, inArray } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { derivations } from "../derivations/tables.ts";
import { firstError } from "../runs/run-summary.ts";
import { runs } from "../runs/tables.ts";
import type { Task } from "../tasks/task.ts";
import { builtBaselines } from "./tables.ts";

export const baselineView = z.object({
  subtask: z.string(),
  phase: z.string(),
  name: z.string(),
  status: z.enum(["building", "scoring", "ready", "failed"]),
  progress: z.object({ fraction: z.number(), step: z.string() }).nullable(),
  reason: z.string().nullable().describe("Why it failed."),
  runId: z.string().nullable(),
});

export async function viewBaselines({ tx }: Work, task: Task): Promise<z.infer<typeof baselineView>[]> {
  const rows = await tx
    .select({
      built: builtBaselines,
      build: { status: derivations.status, progress: derivations.progress, error: derivations.error },
      run: { status: runs.status, problems: runs.problems },
    })
    .from(builtBaselines)
    .innerJoin(derivations, eq(derivations.hash, builtBaselines.derivation))
    .leftJoin(runs, eq(runs.id, builtBaselines.runId))
    .where(
      inArray(
        builtBaselines.boardId,
        task.boards.map((board) => board.id),
      ),
    )
    .orderBy(builtBaselines.name);
  const statusOf = ({ build, run }: (typeof rows)[number]): z.infer<typeof baselineView>["status"] => {
    if (build.status === "pending") return "building";
    return run?.status === "queued" ? "scoring" : run?.status === "accepted" ? "ready" : "failed";
  };
  return task.boards.flatMap(({ id, subtask, phase }) =>
    rows
      .filter((row) => row.built.boardId === id)
      .map((row) => {
        const status = statusOf(row);
        const rejection = firstError(row.run?.problems ?? []);
        const reason = status === "failed" ? (row.build.error ?? rejection ?? "Its run could not be scored.") : null;
        return {
          subtask,
          phase,
          name: row.built.name,
          status,
          progress: row.build.progress,
          reason,
          runId: row.built.runId,
        };
      }),
  );
}

export const listBaselines = useCase({
  name: "listBaselines",
  summary: "See how far each built-in baseline is, or why it failed",
  route: "GET /tasks/:task/baselines",
  input: inTask,
  output: z.object({ baselines: z.array(baselineView) }),
  access: access.organizerAside,
  run: async (call, _input, { task }) => ({ baselines: await viewBaselines(call, task) }),
});
