import { and, gt, or, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { line } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { accountView } from "./get-account.ts";
import { accounts } from "./tables.ts";

export const listAccounts = useCase({
  name: "listAccounts",
  summary: "List the site's accounts, by address",
  route: "GET /accounts",
  input: z.object({
    search: line(254).optional().describe("Part of a name or an address."),
    limit: z.coerce.number().int().min(1).max(1000).default(100),
    cursor: line(254).optional().describe("The `nextCursor` of the page before."),
  }),
  output: z.object({
    accounts: z.array(accountView),
    nextCursor: z.string().nullable().describe("Null on the last page."),
  }),
  access: access.administrator,
  async run({ tx }, { search, limit, cursor }) {
    const holding = [accounts.name, accounts.email].map(
      (column) => sql`strpos(lower(${column}), lower(${search})) > 0`,
    );
    const found = await tx
      .select()
      .from(accounts)
      .where(and(search ? or(...holding) : undefined, cursor ? gt(accounts.email, cursor) : undefined))
      .orderBy(accounts.email)
      .limit(limit + 1);
    return { accounts: found.slice(0, limit), nextCursor: found.length > limit ? (found.at(-2)?.email ?? null) : null };
  },
});
