import { inArray } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { retryDerivations } from "../derivations/retry.ts";
import { derivations } from "../derivations/tables.ts";
import { evaluations, runs } from "../runs/tables.ts";
import { isOutstanding, requireStaged } from "./correction.ts";

export const retryCorrection = useCase({
  name: "retryCorrection",
  summary: "Score again, now, the runs that a worker failed to score against a staged reference",
  route: "POST /tasks/:task/correction/retry",
  input: inTask,
  output: z.object({ retried: z.number() }),
  access: access.organizerAside,
  async run(call, _input, { task }) {
    let retried = 0;
    for (const board of requireStaged(task)) {
      const unscored = call.tx
        .select({ hash: evaluations.derivation })
        .from(runs)
        .innerJoin(evaluations, isOutstanding(board));
      retried += await retryDerivations(call, inArray(derivations.hash, unscored));
    }
    return { retried };
  },
});
