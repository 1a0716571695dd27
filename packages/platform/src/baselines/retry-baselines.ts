import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { retryDerivations } from "../derivations/retry.ts";
import { derivations } from "../derivations/tables.ts";
import { changeStatus } from "../runs/settle-runs.ts";
import { runs } from "../runs/tables.ts";
import { builtBaselines } from "./tables.ts";

export const retryBaselines = useCase({
  name: "retryBaselines",
  summary: "Build or score every failed built-in baseline again now",
  route: "POST /tasks/:task/baselines/retry",
  input: inTask,
  output: z.object({ retried: z.number() }),
  access: access.organizerAside,
  async run(call, _input, { task }) {
    const boardIds = task.boards.map((board) => board.id);
    const built = await call.tx
      .select({ build: builtBaselines.derivation, runId: runs.id, verdict: runs.verdict })
      .from(builtBaselines)
      .leftJoin(runs, and(eq(runs.id, builtBaselines.runId), eq(runs.status, "failed")))
      .where(inArray(builtBaselines.boardId, boardIds));
    const hashes = built.map(({ build, verdict }) => verdict ?? build);
    const retried = await retryDerivations(call, inArray(derivations.hash, hashes));
    const failedRuns = built.flatMap(({ runId }) => runId ?? []);
    await changeStatus(call, and(inArray(runs.id, failedRuns), eq(runs.status, "failed")), "queued");
    return { retried };
  },
});
