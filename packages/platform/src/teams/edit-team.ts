import { eq } from "drizzle-orm";
import type { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { questionsOf, readAnswers } from "../tasks/questions.ts";
import type { Task } from "../tasks/task.ts";
import { requireFreeName, teamDetails } from "./details.ts";
import { findTeam } from "./find-team.ts";
import { ofTeam } from "./get-team.ts";
import { hasRuns } from "./membership.ts";
import { type Team, teams } from "./tables.ts";
import { type TeamView, teamView, viewTeam } from "./team-view.ts";

const changes = teamDetails.partial();
type Changes = z.output<typeof changes>;

/** What is left out stays, and null clears. Answers to questions that are no longer asked are kept. */
async function edit(work: Work, task: Task, team: Team, given: Changes): Promise<TeamView> {
  const { name = team.name, affiliation, country, sector, paper } = given;
  await requireFreeName(work, task, name, team.id);
  const questions = questionsOf(task.document.questions);
  const earlier = Object.entries(team.answers).filter(([asked]) => !questions.some(({ ask }) => ask === asked));
  const answers = given.answers && { ...Object.fromEntries(earlier), ...readAnswers(questions, given.answers) };
  await work.tx.update(teams).set({ name, affiliation, country, sector, paper, answers }).where(eq(teams.id, team.id));
  return viewTeam(work, task, team.id);
}

export const editOwnTeam = useCase({
  name: "editOwnTeam",
  summary: "Change your team's details. What you leave out stays, null clears, and `answers` replaces them all",
  route: "PATCH /tasks/:task/team",
  input: inTask.extend(changes.shape),
  output: teamView,
  access: access.member,
  async run(call, input, { task, team }) {
    if (input.name && input.name !== team.name && (await hasRuns(call, team.id))) {
      const message = "Results are cited by the team's name, so once it has a run only an organizer can change it.";
      throw new Refusal(409, "name-fixed", message, { errors: [{ field: "name", message }] });
    }
    return edit(call, task, team, input);
  },
  audit: ({ task: _task, ...changed }, team) => ({ team: team?.name, ...changed }),
});

export const editTeam = useCase({
  name: "editTeam",
  summary: "Change a team's details for it",
  route: "PATCH /tasks/:task/teams/:team",
  input: ofTeam.extend(changes.shape),
  output: teamView,
  access: access.organizer,
  run: async (call, input, { task }) => edit(call, task, await findTeam(call, task, input.team), input),
});
