import { and, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import type { Standing } from "../access/standing.ts";
import { reviseBoards } from "../boards/revise.ts";
import { boards } from "../boards/tables.ts";
import { paragraphs } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { mailTeam } from "../mail/post.ts";
import { runs } from "../runs/tables.ts";
import { phaseState } from "../schedule/state.ts";
import { findTeam } from "./find-team.ts";
import { ofTeam } from "./get-team.ts";
import { invitations, type Team, teamStatuses, teams } from "./tables.ts";
import { type TeamView, teamView, viewTeam } from "./team-view.ts";

interface Move {
  from: Team["status"][];
  to: Team["status"];
  /** "The team was …" */
  done: string;
}

/** Repeating a move changes nothing and mails nobody, so it is safe to try again. */
async function move(
  work: Work,
  standing: Standing,
  input: { team: string; reason?: string },
  { from, to, done }: Move,
): Promise<TeamView> {
  const { task } = standing;
  const team = await findTeam(work, task, input.team);
  const reason = input.reason ?? null;
  if (team.status === to && team.reason === reason) return viewTeam(work, task, team.id);
  if (!from.includes(team.status)) {
    const instead = team.status === "waiting" ? "Approve it" : "Readmit it";
    throw new Refusal(409, "out-of-order", `The team ${team.name} is ${team.status}. ${instead} instead.`);
  }
  await work.tx.update(teams).set({ status: to, reason }).where(eq(teams.id, team.id));
  if (to !== "admitted") await work.tx.delete(invitations).where(eq(invitations.teamId, team.id));
  if ((team.status === "admitted") !== (to === "admitted")) await markChangedBoards(work, standing, team);
  const then = reason
    ? `The organizers' reason:\n\n${reason}`
    : "It can now download what is released, and upload runs.";
  await mailTeam(work, task, team.id, `Your team was ${done}`, `Your team, ${team.name}, was ${done}. ${then}`);
  return viewTeam(work, task, team.id);
}

/** The team's runs leave its boards, or come back. A published leaderboard may have been cited, so it says when. */
async function markChangedBoards(work: Work, { task, now }: Standing, team: Team): Promise<void> {
  const found = await work.tx
    .selectDistinct({ id: runs.boardId })
    .from(runs)
    .where(and(eq(runs.teamId, team.id), eq(runs.status, "accepted")));
  const ids = found.map((board) => board.id);
  for (const board of task.boards) {
    if (!ids.includes(board.id) || !phaseState(task.schedule, board.phase, now).published) continue;
    const corrections = [...board.corrections, work.now.toISOString()];
    await work.tx.update(boards).set({ corrections }).where(eq(boards.id, board.id));
  }
  await reviseBoards(work, ids);
}

const withReason = ofTeam.extend({ reason: paragraphs(2000).describe("The team is told.") });

const shared = {
  output: teamView,
  access: access.organizer,
  audit: ({ reason }: { team: string; reason?: string }, team?: { name: string }) => ({ team: team?.name, reason }),
};

export const approveTeam = useCase({
  ...shared,
  name: "approveTeam",
  summary: "Admit a team that is waiting for approval",
  route: "POST /tasks/:task/teams/:team/approve",
  input: ofTeam,
  run: (call, input, standing) => move(call, standing, input, { from: ["waiting"], to: "admitted", done: "approved" }),
});

export const removeTeam = useCase({
  ...shared,
  name: "removeTeam",
  summary: "Turn a team down or remove it. Its runs are kept, and leave the leaderboards",
  route: "POST /tasks/:task/teams/:team/remove",
  input: withReason,
  run: (call, input, standing) =>
    move(call, standing, input, { from: [...teamStatuses], to: "removed", done: "removed" }),
});

export const disqualifyTeam = useCase({
  ...shared,
  name: "disqualifyTeam",
  summary: "Remove a team for breaking the rules. Its members cannot join another, even if it has no run",
  route: "POST /tasks/:task/teams/:team/disqualify",
  input: withReason,
  run: (call, input, standing) =>
    move(call, standing, input, { from: [...teamStatuses], to: "disqualified", done: "disqualified" }),
});

export const readmitTeam = useCase({
  ...shared,
  name: "readmitTeam",
  summary: "Admit a removed or disqualified team again, with its runs",
  route: "POST /tasks/:task/teams/:team/readmit",
  input: ofTeam,
  run: (call, input, standing) =>
    move(call, standing, input, { from: ["removed", "disqualified"], to: "admitted", done: "readmitted" }),
});
