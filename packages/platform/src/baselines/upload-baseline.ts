import { and, eq, inArray, isNull } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { line, onBoard, waitSeconds } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { ORGANIZERS } from "../files/store-file.ts";
import { awaitVerdict } from "../runs/get-run.ts";
import { nameOfRun, recordRun } from "../runs/record-run.ts";
import { runView } from "../runs/run-view.ts";
import { LIVE } from "../runs/slots.ts";
import { runs } from "../runs/tables.ts";

export const uploadBaseline = useCase({
  name: "uploadBaseline",
  summary: "Add a run of the organizers' own to a leaderboard, as a baseline",
  route: "POST /tasks/:task/subtasks/:subtask/baselines",
  status: 201,
  input: onBoard.extend({ name: line(100).optional(), wait: waitSeconds }),
  output: runView,
  access: access.boardOrganizer,
  upload: async (_call, _input, { task }) => ({ taskId: task.id, owner: ORGANIZERS }),
  async run(call, input, { task, board }) {
    const name = input.name ?? nameOfRun(call.file);
    const [same] = await call.tx
      .select({ id: runs.id })
      .from(runs)
      .where(
        and(
          eq(runs.boardId, board.id),
          isNull(runs.teamId),
          eq(runs.name, name),
          eq(runs.sha256, call.file.sha256),
          inArray(runs.status, LIVE),
        ),
      );
    return awaitVerdict(
      call,
      same?.id ?? (await recordRun(call, task, board, call.file, { name, teamId: null })),
      input.wait,
    );
  },
});
