import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { basedOn, requireUnchanged } from "../tasks/version.ts";
import { applyStaged, previewCorrection, requireStaged } from "./correction.ts";

export const applyCorrection = useCase({
  name: "applyCorrection",
  summary: "Make every staged reference current, in one step",
  route: "POST /tasks/:task/correction/apply",
  input: inTask.extend({ basedOn }),
  output: z.object({ boards: z.array(z.string()) }),
  access: access.organizer,
  async run(call, input, { task }) {
    requireUnchanged(task, input.basedOn);
    const staged = requireStaged(task);
    for (const board of staged) {
      const { waiting, failed, changesScores } = await previewCorrection(call, board);
      if (waiting + failed > 0) {
        const message = `On ${board.key}, runs still to be scored against the new reference: ${waiting + failed}, of which ${failed} failed.`;
        throw new Refusal(409, "runs-not-scored", message);
      }
      await applyStaged(call, task, board, changesScores);
    }
    return { boards: staged.map((board) => board.key) };
  },
  audit: (_input, output) => ({ ...output }),
});
