import { lte } from "drizzle-orm";
import type { Context } from "../context.ts";
import { invitations } from "../teams/tables.ts";
import { credentials, links } from "./tables.ts";

/** Each stops working by the clock alone. This only keeps addresses and password hashes from lingering. */
export async function forgetExpired({ db, clock }: Context): Promise<void> {
  for (const table of [credentials, links, invitations]) await db.delete(table).where(lte(table.expiresAt, clock()));
}
