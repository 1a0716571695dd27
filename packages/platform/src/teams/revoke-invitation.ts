import { and, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { inTask, isUuid, nothing, segment } from "../calls/fields.ts";
import { notFound } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { ownInvitations } from "./invitations.ts";
import { invitations } from "./tables.ts";

export const revokeInvitation = useCase({
  name: "revokeInvitation",
  summary: "Take back an invitation that has not been used",
  route: "DELETE /tasks/:task/invitations/:id",
  input: inTask.extend({ id: segment }),
  output: nothing,
  access: access.insider,
  async run({ tx }, { id }, standing) {
    const which = and(ownInvitations(standing), eq(invitations.id, id));
    if (!isUuid(id) || !(await tx.delete(invitations).where(which)).rowCount) throw notFound("such invitation");
    return {};
  },
});
