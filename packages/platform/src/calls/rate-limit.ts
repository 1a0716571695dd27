import { sql } from "drizzle-orm";
import ipaddr from "ipaddr.js";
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
export function countTry(context: Context, limit: RateLimit): Promise<void> {
  return count(context, limit, 1);
}

/** Refuses if one more try would be past the limit, and counts nothing. It takes its turn among tries being counted. */
export function requireTryLeft(context: Context, limit: RateLimit): Promise<void> {
  return count(context, { ...limit, most: limit.most - 1 }, 0);
}

async function count(context: Context, { key, most, seconds, name }: RateLimit, tries: 0 | 1): Promise<void> {
  if (!context.settings.rateLimit) return;
  const now = context.clock();
  const over = sql`(${rateCounts.resetsAt} <= ${now} or ${rateCounts.count} = 0)`;
  const [counted] = await context.db
    .insert(rateCounts)
    .values({ key, count: tries, resetsAt: new Date(+now + seconds * 1000) })
    .onConflictDoUpdate({
      target: rateCounts.key,
      set: {
        count: sql`excluded.count + case when ${over} then 0 else ${rateCounts.count} end`,
        resetsAt: sql`case when ${over} then excluded.resets_at else ${rateCounts.resetsAt} end`,
      },
    })
    .returning();
  if (!counted || counted.count <= most) return;
  const retryAfter = Math.ceil((+counted.resetsAt - +now) / 1000);
  const wait = retryAfter > 120 ? `${Math.ceil(retryAfter / 60)} minutes` : `${retryAfter} seconds`;
  throw new Refusal(429, "rate-limited", `The limit is ${name}. Try again in ${wait}.`, { retryAfter });
}

/** What a limit takes for one caller. With IPv6 that is a /64, since one machine may use every address in it. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return "unknown";
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? `${parsed.parts.slice(0, 4).join(" ")} /64` : parsed.toString();
}
