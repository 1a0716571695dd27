import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { enforce, whyNotOrganize } from "../access/policy.ts";
import * as access from "../access/rules.ts";
import type { Standing } from "../access/standing.ts";
import { findBoardForUpload } from "../boards/find-board.ts";
import { line, onBoard, segment, waitSeconds } from "../calls/fields.ts";
import { invalid, Refusal } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { timeUpload } from "../schedule/state.ts";
import { answersField, questionsOf, readAnswers } from "../tasks/questions.ts";
import { findTeam } from "../teams/find-team.ts";
import type { Team } from "../teams/tables.ts";
import { admitUpload, requireOpened, requireRoom } from "./admit-upload.ts";
import { awaitVerdict } from "./get-run.ts";
import { nameOfRun, recordRun } from "./record-run.ts";
import { runView } from "./run-view.ts";
import { changeStatus } from "./settle-runs.ts";
import { LIVE, lockSlots, teamRuns, whyNoSlot } from "./slots.ts";
import { runs } from "./tables.ts";
import { whyNotReplace } from "./withdrawal.ts";

export const submitRun = useCase({
  name: "submitRun",
  summary: "Upload a run. The same bytes again return the same run, so it is always safe to try again",
  route: "POST /tasks/:task/subtasks/:subtask/runs",
  status: (run) => (run.repeated ? 200 : 201),
  input: onBoard.extend({
    name: line(100).optional().describe("By default the file's name, less its extension."),
    replace: segment.optional().describe("The id of a run whose slot this one takes over if it is accepted."),
    team: segment.optional().describe("For organizers, in the query: the id or name of the team that this is for."),
    answers: answersField,
    wait: waitSeconds,
  }),
  output: runView.extend({ repeated: z.boolean().describe("These bytes were already a run, which this is.") }),
  access: access.participant,

  async upload(call, input, standing) {
    const team = await uploadingTeam(call, standing, input.team);
    requireOpened(standing, findBoardForUpload(standing, input, team.id, call.startedAt));
    return admitUpload(call, standing.task.id, team.id);
  },

  async run(call, input, standing) {
    const { task, now } = standing;
    const { id: teamId } = await uploadingTeam(call, standing, input.team);
    const board = findBoardForUpload(standing, input, teamId, call.startedAt);
    requireOpened(standing, board);
    await lockSlots(call, teamId);
    const earlier = await teamRuns(call, board, teamId);
    const same = earlier.find((run) => run.sha256 === call.file.sha256 && LIVE.includes(run.status));
    if (same) return awaitVerdict(call, same.id, input.wait, { repeated: true });

    const clock = timeUpload(task.schedule, task.boards, board, { teamId, startedAt: +call.startedAt, now });
    const refusal = input.replace
      ? whyNotReplace({ ...standing, board }, earlier, input.replace, teamId, clock.allowance === "runs")
      : whyNoSlot(board, earlier, clock.allowance, now);
    if (refusal) throw refusal;
    await requireRoom(call, task.id, teamId);

    const id = await recordRun(call, task, board, call.file, {
      ...clock,
      teamId,
      name: input.name ?? nameOfRun(call.file),
      replacesId: input.replace,
      answers: readAnswers(questionsOf(task.document.runQuestions), input.answers),
    });
    // Where the organizer scores, no verdict will come to settle the replacement.
    if (input.replace && board.reference.scorer === "external") {
      await changeStatus(call, and(eq(runs.id, id), eq(runs.status, "accepted")), "accepted");
    }
    return awaitVerdict(call, id, input.wait, { repeated: false });
  },
});

async function uploadingTeam(call: Call, standing: Standing, named: string | undefined): Promise<Team> {
  if (standing.team && [undefined, standing.team.id, standing.team.name].includes(named)) return standing.team;
  enforce(whyNotOrganize(standing));
  if (!named) throw invalid("team", "An organizer uploads for a team: name it. A run of your own is a baseline.");
  const team = await findTeam(call, standing.task, named);
  if (team.status !== "admitted") throw new Refusal(409, "not-admitted", `The team ${team.name} is ${team.status}.`);
  return team;
}
