import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { boardCorrection, previewCorrection, stagedBoards } from "./correction.ts";
import { isDiscardable } from "./discard-correction.ts";

export const getCorrection = useCase({
  name: "getCorrection",
  summary: "See which scores and ranks the staged references would move",
  route: "GET /tasks/:task/correction",
  input: inTask,
  output: z.object({
    boards: z.array(boardCorrection).describe("Empty when nothing is staged."),
    discardable: z.boolean().describe("False where only a new version of the scorer is staged."),
  }),
  access: access.organizerAside,
  run: async (call, _input, { task }) => ({
    boards: await Promise.all(stagedBoards(task).map((board) => previewCorrection(call, board))),
    discardable: stagedBoards(task).some(isDiscardable),
  }),
});
