import { and, eq, gt, isNull, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Standing } from "../access/standing.ts";
import { linkIsGone } from "../accounts/links.ts";
import { hashSecret } from "../accounts/secrets.ts";
import { accounts } from "../accounts/tables.ts";
import type { Work } from "../calls/work.ts";
import { invitations, teams } from "./tables.ts";

export const invitationView = z.object({
  id: z.string(),
  email: z.string().nullable().describe("Where it was mailed."),
  invitedBy: z.string(),
  expiresAt: z.date(),
});

export interface Invitation extends z.output<typeof invitationView> {
  taskId: string;
  /** Null for a co-organizer. */
  teamId: string | null;
  team: string | null;
}

/** A team's invitations for a member, and those for co-organizers for an organizer. */
export function ownInvitations({ task, team }: Standing): SQL | undefined {
  return and(eq(invitations.taskId, task.id), team ? eq(invitations.teamId, team.id) : isNull(invitations.teamId));
}

export function openInvitations({ tx, now }: Work, which: SQL | undefined): Promise<Invitation[]> {
  const { id, taskId, teamId, email, expiresAt } = invitations;
  return tx
    .select({ id, taskId, teamId, email, expiresAt, invitedBy: accounts.name, team: teams.name })
    .from(invitations)
    .innerJoin(accounts, eq(accounts.id, invitations.invitedBy))
    .leftJoin(teams, eq(teams.id, teamId))
    .where(and(which, gt(expiresAt, now)))
    .orderBy(expiresAt, id);
}

export async function findInvitation(work: Work, secret: string): Promise<Invitation> {
  const [invitation] = await openInvitations(work, eq(invitations.secretHash, hashSecret(secret)));
  if (!invitation) throw linkIsGone("Ask whoever invited you for a new one.");
  return invitation;
}
