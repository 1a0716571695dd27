import { getTableColumns, getTableName, is, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { getTableConfig, type PgColumn, PgTable } from "drizzle-orm/pg-core";
import { ORGANIZERS, WORKER } from "../files/store-file.ts";
import { checkRun } from "../runs/evaluate-run.ts";
import * as schema from "../tables.ts";

/** Which of a table's rows a task's export holds. A site's backup holds every row of all but `nowhere` tables. */
type Holding = ((taskId: string) => SQL) | "site" | "nowhere";

const own =
  (column: PgColumn) =>
  (taskId: string): SQL =>
    sql`${column} = ${taskId}`;

const through =
  (column: PgColumn, key: PgColumn, ofTask: PgColumn) =>
  (taskId: string): SQL =>
    sql`${column} in (select ${key} from ${key.table} where ${ofTask} = ${taskId})`;

const { accounts, boards, derivations, files, participants, runs, teams } = schema;

/** A new table must be added here: a test fails until it is. */
export const holdings = new Map<PgTable, Holding>([
  [schema.tasks, own(schema.tasks.id)],
  [boards, own(boards.taskId)],
  [teams, own(teams.taskId)],
  [participants, own(participants.taskId)],
  [runs, own(runs.taskId)],
  [schema.moments, own(schema.moments.taskId)],
  [schema.extensions, own(schema.extensions.taskId)],
  [schema.announcements, own(schema.announcements.taskId)],
  [schema.agreementVersions, own(schema.agreementVersions.taskId)],
  [schema.handedOut, own(schema.handedOut.taskId)],
  [schema.auditEntries, own(schema.auditEntries.taskId)],
  [accounts, through(accounts.id, participants.accountId, participants.taskId)],
  [schema.acceptances, through(schema.acceptances.teamId, teams.id, teams.taskId)],
  [schema.downloads, through(schema.downloads.teamId, teams.id, teams.taskId)],
  [schema.evaluations, through(schema.evaluations.runId, runs.id, runs.taskId)],
  [schema.builtBaselines, through(schema.builtBaselines.boardId, boards.id, boards.taskId)],
  // An export goes to an organizer, and what a team has only checked is that team's own.
  [derivations, (id) => sql`${derivations.taskId} = ${id} and ${derivations.name} <> ${checkRun.name}`],
  [
    files,
    (id) => sql`${files.taskId} = ${id}
      and (${files.owner} in (${ORGANIZERS}, ${WORKER}) or ${through(files.sha256, runs.sha256, runs.taskId)(id)})`,
  ],
  [schema.credentials, "site"],
  [schema.links, "site"],
  [schema.invitations, "site"],
  [schema.mails, "site"],
  [schema.site, "site"],
  [schema.rateCounts, "nowhere"],
  [schema.holds, "nowhere"],
]);

/** All that a task's export says of a person. */
const EXPORTED_OF_AN_ACCOUNT: PgColumn[] = [accounts.id, accounts.email, accounts.name, accounts.createdAt];

/** Every table of the schema, each after those that it refers to. */
export function allTables(): PgTable[] {
  const ordered = new Set<PgTable>();
  const place = (table: PgTable): void => {
    const parents = getTableConfig(table).foreignKeys.map((key) => key.reference().foreignTable);
    for (const parent of parents) if (parent !== table) place(parent);
    ordered.add(table);
  };
  for (const exported of Object.values(schema)) if (is(exported, PgTable)) place(exported);
  return [...ordered];
}

export interface HeldTable {
  table: PgTable;
  name: string;
  columns: { name: string; column: PgColumn }[];
  where: SQL;
}

/** What the site's backup holds, or with `taskId` that task's export. */
export function heldTables(taskId?: string): HeldTable[] {
  return allTables().flatMap((table) => {
    const holding = holdings.get(table);
    if (holding === "nowhere") return [];
    const where = taskId === undefined ? sql`true` : typeof holding === "function" ? holding(taskId) : undefined;
    const held = taskId && table === accounts ? EXPORTED_OF_AN_ACCOUNT : Object.values(getTableColumns(table));
    const columns = held.map((column) => ({ column, name: column.keyAsName ? toSnakeCase(column.name) : column.name }));
    return where ? { table, name: getTableName(table), columns, where } : [];
  });
}
