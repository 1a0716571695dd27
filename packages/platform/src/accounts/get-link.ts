import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { useCase } from "../calls/use-case.ts";
import { findLink, ofLink } from "./links.ts";
import { accounts, linkPurposes } from "./tables.ts";

export const getLink = useCase({
  name: "getLink",
  summary: "See whether a confirmation, password or set-up link still works, without using it",
  route: "GET /links/:purpose/:secret",
  input: ofLink.extend({ purpose: z.enum(linkPurposes) }),
  output: z.object({ email: z.string().nullable().describe("Whose it is."), expiresAt: z.date() }),
  access: access.anyone,
  async run(call, { purpose, secret }) {
    const { accountId, signUp, expiresAt } = await findLink(call, purpose, secret);
    const [owner] = accountId ? await call.tx.select().from(accounts).where(eq(accounts.id, accountId)) : [signUp];
    return { email: owner?.email ?? null, expiresAt };
  },
});
