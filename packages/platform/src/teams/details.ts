import { eq } from "drizzle-orm";
import { z } from "zod";
import { isUuid, line } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import { answersField } from "../tasks/questions.ts";
import type { Task } from "../tasks/task.ts";
import { country } from "./countries.ts";
import { sectors, teams } from "./tables.ts";

/** What a team says about itself. */
export const teamDetails = z.object({
  // Two names must not look the same on a leaderboard, and routes take a name or an id.
  name: line(100)
    .overwrite((name) => name.normalize("NFC").replace(/\s+/g, " "))
    .regex(/[\p{L}\p{N}]/u, "Use at least one letter or digit.")
    .regex(/^[^\u00ad\u200b\u2060-\u2064]*$/u, "Use no invisible characters.")
    .refine((name) => !isUuid(name), "Use a name, not an id."),
  affiliation: line(),
  country,
  sector: z.enum(sectors, "Give academic or industry.").nullish(),
  paper: line(500).nullish().describe("The citation or address of the team's paper."),
  answers: answersField,
});

/** The caller holds the task's exclusive lock. Compared here, since PostgreSQL's lower() follows the server's locale. */
export async function requireFreeName({ tx }: Work, task: Task, name: string, ownId?: string): Promise<void> {
  const known = await tx.select({ id: teams.id, name: teams.name }).from(teams).where(eq(teams.taskId, task.id));
  if (!known.some((team) => team.id !== ownId && team.name.toLowerCase() === name.toLowerCase())) return;
  const message = `There is already a team called ${name} in this task. To join it, ask a member for an invitation.`;
  throw new Refusal(409, "name-taken", message, { errors: [{ field: "name", message }] });
}
