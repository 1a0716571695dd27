import { and, count, gt, inArray, isNotNull, min, ne, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { derivations } from "../derivations/tables.ts";
import { HOUR_MS } from "../durations.ts";
import { mails } from "../mail/tables.ts";
import { UNSETTLED } from "../runs/slots.ts";
import { runs } from "../runs/tables.ts";
import { site } from "../site/tables.ts";

export interface Measure {
  name: string;
  type: "gauge" | "counter";
  help: string;
  samples: { labels?: Record<string, string>; value: number }[];
}

const QUANTILES = [0.5, 0.95, 1];

function gauge(name: string, help: string, samples: number | Measure["samples"]): Measure {
  return { name, type: "gauge", help, samples: typeof samples === "number" ? [{ value: samples }] : samples };
}

/** Read from the database, so any API process speaks for the whole site. None names a task, a team or a score. */
export async function measureSite({ db, clock }: Context): Promise<Measure[]> {
  const now = clock();
  const jobs = await db
    .select({ lane: derivations.lane, status: derivations.status, count: count() })
    .from(derivations)
    .where(ne(derivations.status, "done"))
    .groupBy(derivations.lane, derivations.status);
  const byLane = (status: (typeof jobs)[number]["status"]): Measure["samples"] =>
    ["fast", "slow"].map((lane) => ({
      labels: { lane },
      value: jobs.find((row) => row.lane === lane && row.status === status)?.count ?? 0,
    }));
  const unsettled = await db
    .select({ status: runs.status, count: count(), oldest: min(runs.receivedAt) })
    .from(runs)
    .where(inArray(runs.status, UNSETTLED))
    .groupBy(runs.status);
  const [queued, failed] = ["queued", "failed"].map((status) => unsettled.find((row) => row.status === status));
  const [verdicts] = await db
    .select({
      seconds: sql<number[] | null>`percentile_cont(${sql.param(QUANTILES)}::float8[])
        within group (order by extract(epoch from ${runs.settledAt} - ${runs.receivedAt}))`,
    })
    .from(runs)
    .where(
      and(
        gt(runs.settledAt, new Date(+now - HOUR_MS)),
        inArray(runs.status, ["accepted", "rejected"]),
        isNotNull(runs.teamId),
      ),
    );
  const quantiles = (verdicts?.seconds ?? []).map((value, at) => ({
    labels: { quantile: String(QUANTILES[at]) },
    value,
  }));

  return [
    gauge("queue_depth", "Jobs that are waiting or being worked on.", byLane("pending")),
    gauge("jobs_failed", "Jobs that failed, and wait for their next try.", byLane("failed")),
    gauge("runs_queued", "Runs that wait for a verdict.", queued?.count ?? 0),
    gauge("runs_failed", "Runs that could not be scored, through a fault of the site.", failed?.count ?? 0),
    gauge(
      "oldest_queued_run_seconds",
      "How long the oldest queued run has waited.",
      (+now - +(queued?.oldest ?? now)) / 1000,
    ),
    gauge("time_to_verdict_seconds", "From upload to verdict, over the last hour's verdicts.", quantiles),
    gauge("mails_waiting", "Mails that are still to be sent.", await db.$count(mails)),
    gauge("paused", "1 from a restore until the site is resumed.", await db.$count(site, isNotNull(site.pausedAt))),
  ];
}
