import { z } from "zod";
import * as access from "../access/rules.ts";
import type { Standing } from "../access/standing.ts";
import { findBoardForUpload } from "../boards/find-board.ts";
import { scoredFiles } from "../boards/reference.ts";
import { onBoard } from "../calls/fields.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { job } from "../derivations/derivation.ts";
import { outputOf } from "../derivations/request.ts";
import { ORGANIZERS } from "../files/store-file.ts";
import type { Board } from "../tasks/task.ts";
import { admitUpload, requireOpened } from "./admit-upload.ts";
import { checkRun } from "./evaluate-run.ts";
import { readingLimits } from "./reading-limits.ts";
import { problemView } from "./run-view.ts";

/** Problems quote the texts, which a team may not have before the phase opens. */
function boardToCheck(call: Call, input: z.output<typeof onBoard>, standing: Standing): Board {
  const board = findBoardForUpload(standing, input, standing.team?.id, call.startedAt);
  if (!standing.organizer) requireOpened(standing, board);
  return board;
}

export const checkFile = useCase({
  name: "checkFile",
  summary: "Find a file's problems, with no score and no slot",
  route: "POST /tasks/:task/subtasks/:subtask/checks",
  input: onBoard,
  output: z.object({
    problems: z.array(problemView),
    checked: z
      .boolean()
      .describe("False where the organizers score with their own script, whose format goldrun does not know."),
  }),
  access: access.participant,
  async upload(call, input, standing) {
    const { task, team } = standing;
    boardToCheck(call, input, standing);
    return team ? admitUpload(call, task.id, team.id) : { taskId: task.id, owner: ORGANIZERS };
  },
  async run(call, input, standing) {
    const { reference } = boardToCheck(call, input, standing);
    const files = scoredFiles(reference);
    if (!files) return { problems: [], checked: false };
    const released = { ...files.released, mentions: reference.mentions };
    const run = { name: call.file.name, sha256: call.file.sha256 };
    const check = job(standing.task.id, checkRun, { released, run, limits: readingLimits(call.context) });
    return { problems: await outputOf(call, check), checked: true };
  },
  audit: () => null,
});
