import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { invitationView, openInvitations, ownInvitations } from "./invitations.ts";

export const listInvitations = useCase({
  name: "listInvitations",
  summary: "List the unused invitations to your team or, if you organize the task, for co-organizers",
  route: "GET /tasks/:task/invitations",
  input: inTask,
  output: z.object({ invitations: z.array(invitationView) }),
  access: access.insider,
  run: async (call, _input, standing) => ({ invitations: await openInvitations(call, ownInvitations(standing)) }),
});
