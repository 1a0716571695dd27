import { openScratchFile } from "@goldrun/backends";
import { type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { z } from "zod";
import type { Actor } from "../access/actor.ts";
import * as access from "../access/rules.ts";
import { accounts } from "../accounts/tables.ts";
import { recordInAudit } from "../audit/record.ts";
import { flag } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { lockTask } from "../calls/work.ts";
import type { Context, Queries } from "../context.ts";
import { adoptThisVersion } from "../corrections/adopt-version.ts";
import { neededBlobs } from "../files/needed-blobs.ts";
import { files } from "../files/tables.ts";
import { tasks } from "../tasks/tables.ts";
import { participants } from "../teams/tables.ts";
import { badBackup } from "./archive.ts";
import { type Backup, readBackup } from "./format.ts";
import { heldTables } from "./holdings.ts";
import { copyStaged } from "./staging.ts";
import { takeIn } from "./take-in.ts";

type ExportedTask = NonNullable<Backup["task"]>;

async function requireNew(tx: Queries, { id, slug }: ExportedTask): Promise<void> {
  const { rows } = await tx.execute<{ slug: string }>(
    sql`select slug from public.tasks where id = ${id} or slug = ${slug}`,
  );
  // See `eraseTask`.
  if (rows.some((row) => row.slug === id)) {
    const message = `The task "${slug}" was deleted on this site, which keeps its audit log and so cannot take it back. Push its folder as a new task, or import it on another site.`;
    throw new Refusal(409, "task-deleted", message);
  }
  if (rows.length > 0) throw new Refusal(409, "task-exists", `This site already has the task "${slug}".`);
}

/** Or knowing the hash of another task's gold would be enough to get it. */
async function requireSelfContained(tx: Queries, { id, slug }: ExportedTask): Promise<void> {
  if (!(await tx.$count(tasks, sql`${tasks.id} = ${id} and ${tasks.slug} = ${slug}`))) {
    throw badBackup("it does not hold the task that it names");
  }
  const borrowed = await tx.execute(sql`
    (${neededBlobs(id)}) intersect select sha256 from public.files except select ${files.sha256} from ${files}`);
  if (borrowed.rows.length > 0) throw badBackup("it names files that it does not hold");
}

/** Not every site confirms addresses, so whoever has one here is taken for the same person only when asked. */
async function requireNoStrangers(tx: Queries, importer: Actor): Promise<void> {
  const { rows } = await tx.execute<{ email: string }>(sql`
    select here.email from ${accounts} join public.accounts here on here.email = ${accounts.email}
    where here.id <> ${importer.accountId} and ${accounts.id} not in (select id from public.accounts) order by 1`);
  const addresses = rows.map((row) => row.email);
  if (addresses.length === 0) return;
  const message = `Accounts on this site have the addresses of people in this task: ${addresses.join(", ")}. They would get those people's places, an organizer's too. If they are the same people, import with --match-accounts.`;
  throw new Refusal(409, "accounts-exist", message, { addresses });
}

/** The same person's id on this site: by id, else by address. */
function accountHere(column: PgColumn): SQL | undefined {
  if (column.name !== "accountId") return undefined;
  return sql`coalesce(
    (select here.id from public.accounts here where here.id = ${column}),
    (select here.id from ${accounts} there join public.accounts here using (email) where there.id = ${column}),
    ${column})`;
}

const NOT_HERE = sql`not exists (
  select from public.accounts here where here.id = ${accounts.id} or here.email = ${accounts.email})`;

async function importInto(context: Context, actor: Actor, backup: Backup, matchAccounts: boolean): Promise<string> {
  const { task } = backup;
  if (!task) throw new Refusal(422, "bad-backup", "This is a whole site's backup. `goldrun restore` loads it.");
  await requireNew(context.db, task);
  await takeIn(context, backup, {
    async copy({ tx }) {
      await requireNew(tx, task);
      await requireSelfContained(tx, task);
      if (!matchAccounts) await requireNoStrangers(tx, actor);
      // Only what an export holds is copied, so a file that was made by hand brings no password and no right.
      for (const held of heldTables(task.id)) {
        const where = held.table === accounts ? sql`${held.where} and ${NOT_HERE}` : held.where;
        await copyStaged(tx, { ...held, where }, accountHere);
      }
    },
    async finish(work) {
      await lockTask(work, task, "exclusive");
      const organizer = { taskId: task.id, accountId: actor.accountId, joinedAt: work.now };
      await work.tx.insert(participants).values(organizer).onConflictDoNothing();
      await recordInAudit({ ...work, actor }, "importTask", { takenAt: backup.takenAt, matchAccounts });
    },
  });
  await adoptThisVersion(context);
  return task.slug;
}

export const importTask = useCase({
  name: "importTask",
  summary: "Add a task from another site's export. It stays paused until you resume the site",
  route: "POST /site/imports",
  status: 201,
  input: z.object({
    matchAccounts: flag
      .default(false)
      .describe("In the query: an account here with the same address is the same person."),
  }),
  output: z.object({ slug: z.string(), lost: z.array(z.string()).describe("Files that the export lacks.") }),
  access: access.administrator,
  receivesFile: true,
  async prepare({ context, receive }, { matchAccounts }, actor): Promise<{ slug: string; lost: string[] }> {
    const scratch = await openScratchFile(context.settings);
    try {
      await receive?.(async (_name, content) => {
        for await (const chunk of content) await scratch.appendFile(chunk);
      });
      const backup = await readBackup(scratch);
      return { slug: await importInto(context, actor, backup, matchAccounts), lost: backup.lost };
    } finally {
      await scratch.close();
    }
  },
  run: async ({ prepared }) => prepared,
  // The entry is written with the task's rows.
  audit: () => null,
});
