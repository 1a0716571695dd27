// JSON columns are `json`, not `jsonb`: key order is the order of sub-tasks and labels, and users' text may hold NUL.
export * from "./accounts/tables.ts";
export * from "./announcements/tables.ts";
export * from "./audit/tables.ts";
export * from "./baselines/tables.ts";
export * from "./boards/tables.ts";
export * from "./calls/tables.ts";
export * from "./derivations/tables.ts";
export * from "./downloads/tables.ts";
export * from "./files/tables.ts";
export * from "./mail/tables.ts";
export * from "./runs/tables.ts";
export * from "./schedule/tables.ts";
export * from "./site/tables.ts";
export * from "./tasks/tables.ts";
export * from "./teams/tables.ts";
