import { sql } from "drizzle-orm";
import { recordInAudit } from "../audit/record.ts";
import { Refusal } from "../calls/refusal.ts";
import type { Context, Queries } from "../context.ts";
import { site } from "../site/tables.ts";
import type { Backup } from "./format.ts";
import { heldTables } from "./holdings.ts";
import { copyStaged } from "./staging.ts";
import { takeIn } from "./take-in.ts";

async function requireEmpty(tx: Queries): Promise<void> {
  const { rows } = await tx.execute(sql`select from public.accounts union all select from public.tasks limit 1`);
  if (rows.length === 0) return;
  const advice = "Restore into a new data folder or database, before its first `goldrun serve`.";
  throw new Refusal(409, "not-empty", `This site already has accounts or tasks. ${advice}`);
}

/** Loads a site's backup into an empty site, and leaves that paused. */
export async function restoreBackup(context: Context, backup: Backup): Promise<void> {
  if (backup.task) {
    throw new Refusal(422, "bad-backup", "This is one task's export. `goldrun task import` adds it to a site.");
  }
  await requireEmpty(context.db);
  await takeIn(context, backup, {
    async copy({ tx }) {
      await tx.execute(sql`lock table public.accounts, public.tasks in exclusive mode`);
      await requireEmpty(tx);
      const tables = heldTables();
      // An empty site that has been started may have a set-up link, which must not open the restored one.
      for (const { name } of tables.toReversed()) await tx.execute(sql`delete from public.${sql.identifier(name)}`);
      for (const held of tables) await copyStaged(tx, held);
    },
    async finish(work) {
      const paused = { pausedAt: new Date(backup.takenAt) };
      await work.tx.insert(site).values(paused).onConflictDoUpdate({ target: site.id, set: paused });
      await recordInAudit(work, "restoreBackup", { takenAt: backup.takenAt });
    },
  });
}
