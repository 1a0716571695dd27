import { type Migration, migrations } from "@goldrun/backends";
import { type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Queries } from "../context.ts";
import { badBackup } from "./archive.ts";
import { type Backup, type Batch, fromNewerVersion } from "./format.ts";
import type { HeldTable } from "./holdings.ts";

// A backup's rows are loaded into a schema of their own, with the tables of the version that wrote them. The later
// migrations run on it there, so an old backup takes the same road as an old site. All is one transaction.

const STAGING = "goldrun_staging";

const list = (items: SQL[]): SQL => sql.join(items, sql`, `);
const named = (name: string): SQL => sql`${sql.identifier(name)}`;

async function apply(tx: Queries, steps: Migration[]): Promise<void> {
  for (const statement of steps.flatMap((step) => step.sql)) {
    await tx.execute(sql.raw(statement.replaceAll('"public".', `"${STAGING}".`)));
  }
}

/** Spelled in one way only, so that no escape hides a hash from `neededBlobs`. */
function plainJson(cell: string | null): string | null {
  try {
    return cell && JSON.stringify(JSON.parse(cell));
  } catch {
    throw badBackup("a row holds malformed JSON");
  }
}

/** Only names that the database itself has reach a statement. */
async function load(tx: Queries, table: string, { columns, rows }: Batch): Promise<void> {
  const known = await tx.execute<{ name: string; type: string }>(sql`
    select attname as name, format_type(atttypid, atttypmod) as type
    from pg_attribute join pg_class on pg_class.oid = attrelid
    where relnamespace = ${STAGING}::regnamespace and relname = ${table} and relkind = 'r' and attnum > 0`);
  const types = columns.map((column) => known.rows.find(({ name }) => name === column)?.type);
  if (types.includes(undefined) || new Set(columns).size < columns.length) {
    throw badBackup(`its table ${table} is not as that version has it`);
  }
  const arrays = types.map((type, at) => {
    const cells = rows.map((row) => (type === "json" ? plainJson(row[at] ?? null) : row[at]));
    return sql`${sql.param(cells)}::text[]`;
  });
  const names = list(columns.map(named));
  const values = list(columns.map((column, at) => sql`${named(column)}::${sql.raw(types[at] as string)}`));
  await tx.execute(sql`
    insert into ${named(table)} (${names}) select ${values} from unnest(${list(arrays)}) as given (${names})`);
}

/** Bad data, or a broken constraint. The database's own message would quote the row. */
function isFaultOfRows(error: unknown): boolean {
  return /^(22|23|54)/.test(String((error as { cause?: { code?: string } }).cause?.code));
}

/** Gives `use` the backup's rows in today's tables, under their usual names. The site's own are in `public`. */
export async function withStagedRows<Result>(
  tx: Queries,
  backup: Backup,
  use: () => Promise<Result>,
  steps = migrations(),
): Promise<Result> {
  const applied = steps.findIndex((step) => step.folderMillis === backup.migration) + 1;
  if (applied === 0) throw fromNewerVersion();
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${STAGING}))`);
  await tx.execute(sql.raw(`create schema ${STAGING}; set local search_path = ${STAGING}`));
  await apply(tx, steps.slice(0, applied));
  try {
    for (const { table, read } of backup.batches) await load(tx, table, await read());
    await apply(tx, steps.slice(applied));
    const result = await use();
    await tx.execute(sql.raw(`drop schema ${STAGING} cascade; set local search_path = public`));
    return result;
  } catch (error) {
    throw isFaultOfRows(error) ? badBackup("its rows do not fit each other, or this site's") : error;
  }
}

/** From staging to the site. Numbered rows keep their order and get this site's next numbers. */
export async function copyStaged(
  tx: Queries,
  { table, name, columns, where }: HeldTable,
  valueFor: (column: PgColumn) => SQL | undefined = () => undefined,
): Promise<void> {
  const copied = columns.filter(({ column }) => !column.generatedIdentity);
  const numbered = columns.find(({ column }) => column.generatedIdentity)?.column;
  await tx.execute(sql`
    insert into public.${named(name)} (${list(copied.map((each) => named(each.name)))})
    select ${list(copied.map(({ column }) => valueFor(column) ?? sql`${column}`))} from ${table} where ${where}
    ${numbered && sql`order by ${numbered}`}`);
}
