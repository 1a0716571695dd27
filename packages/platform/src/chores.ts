import { lt } from "drizzle-orm";
import { forgetExpired } from "./accounts/upkeep.ts";
import { prepareComparisons } from "./analysis/upkeep.ts";
import { rateCounts } from "./calls/tables.ts";
import { transact } from "./calls/work.ts";
import type { Context } from "./context.ts";
import { applyHarmlessCorrections } from "./corrections/upkeep.ts";
import { retryDerivations, sweepDerivations } from "./derivations/retry.ts";
import { cleanUp } from "./files/clean-up.ts";
import { sendMail } from "./mail/send.ts";
import { followSchedules } from "./schedule/upkeep.ts";

/** Work that every worker does at start, and then again and again. Each is safe to repeat, and to run twice at once. */
export interface Chore {
  name: string;
  everySeconds: number;
  run(context: Context): Promise<unknown>;
}

export const chores: Chore[] = [
  { name: "sweep", everySeconds: 2, run: sweepDerivations },
  { name: "retry", everySeconds: 3600, run: (context) => transact(context, retryDerivations) },
  { name: "corrections", everySeconds: 2, run: applyHarmlessCorrections },
  { name: "mail", everySeconds: 2, run: sendMail },
  { name: "expired", everySeconds: 3600, run: forgetExpired },
  { name: "comparisons", everySeconds: 2, run: prepareComparisons },
  { name: "schedules", everySeconds: 15, run: followSchedules },
  { name: "clean-up", everySeconds: 3600, run: cleanUp },
  {
    name: "rate-counts",
    everySeconds: 3600,
    run: ({ db, clock }) => db.delete(rateCounts).where(lt(rateCounts.resetsAt, clock())),
  },
];
