import { ne, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { boards } from "../boards/tables.ts";
import { derivations } from "../derivations/tables.ts";
import { handedOut } from "../downloads/tables.ts";
import { checkRun } from "../runs/evaluate-run.ts";
import { runs } from "../runs/tables.ts";
import { tasks } from "../tasks/tables.ts";

/** Each JSON column that may name blobs, with the column that gives its task. */
const NAMING_BLOBS: [json: PgColumn, taskId: PgColumn, only?: SQL][] = [
  [tasks.source, tasks.id],
  [boards.reference, boards.taskId],
  [boards.staged, boards.taskId],
  // A check has no use for its file once it is answered.
  [derivations.input, derivations.taskId, ne(derivations.name, checkRun.name)],
  [derivations.output, derivations.taskId],
];

/** A query for the hashes that a task's rows name. It takes anything that looks like one, so it errs towards keeping. */
export function neededBlobs(taskId: string): SQL {
  const named = NAMING_BLOBS.map(
    ([json, ofTask, only = sql`true`]) => sql`
      select piece from ${json.table}, string_to_table(${json}::text, '"') piece
      where ${ofTask} = ${taskId} and octet_length(piece) = 64 and ${only}`,
  );
  const held = [runs, handedOut].map(
    (table) => sql`select ${table.sha256} from ${table} where ${table.taskId} = ${taskId}`,
  );
  return sql.join([...held, ...named], sql` union `);
}
