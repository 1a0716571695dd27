import { and, eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { isUuid, nothing, segment } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { credentials } from "./tables.ts";

export const revokeCredential = useCase({
  name: "revokeCredential",
  summary: "Revoke one of your API tokens, or end one of your sign-ins",
  route: "DELETE /account/credentials/:id",
  input: z.object({ id: segment }),
  output: nothing,
  access: access.signedIn,
  async run({ tx }, { id }, { accountId }) {
    const own = and(eq(credentials.id, id), eq(credentials.accountId, accountId));
    if (!isUuid(id) || !(await tx.delete(credentials).where(own)).rowCount) throw notFound("such token or sign-in");
    return {};
  },
});
