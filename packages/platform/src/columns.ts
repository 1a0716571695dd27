import { randomUUID } from "node:crypto";
import { timestamp, uuid } from "drizzle-orm/pg-core";

export const id = () => uuid().primaryKey().$defaultFn(randomUUID);

/** Always set from the context's clock, never by the database. */
export const instant = () => timestamp({ withTimezone: true, precision: 3 });
