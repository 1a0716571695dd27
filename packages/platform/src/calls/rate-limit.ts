import { sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { Refusal } from "./refusal.ts";
import { rateCounts } from "./tables.ts";

export interface RateLimit {
  key: string;
  most: number;
  seconds: number;
  /** Names the limit for people: "60 uploads and checks a minute". */
  name: string;
}

/** Counts one try, and refuses past the limit. Call it outside a transaction, so that a refused try counts too. */
export async function countTry(context: Context, { key, most, seconds, name }: RateLimit): Promise<void> {
  if (!context.settings.rateLimit) return;
  const now = context.clock();
  const over = sql`${rateCounts.resetsAt} <= ${now}`;
  const [counted] = await context.db
    .insert(rateCounts)
    .values({ key, count: 1, resetsAt: new Date(+now + seconds * 1000) })
    .onConflictDoUpdate({
      target: rateCounts.key,
      set: {
        count: sql`case when ${over} then 1 else ${rateCounts.count} + 1 end`,
        resetsAt: sql`case when ${over} then excluded.resets_at else ${rateCounts.resetsAt} end`,
      },
    })
    .returning();
  if (!counted || counted.count <= most) return;
  const retryAfter = Math.ceil((+counted.resetsAt - +now) / 1000);
  throw new Refusal(429, "rate-limited", `The limit is ${name}. Try again in ${retryAfter} seconds.`, { retryAfter });
}
