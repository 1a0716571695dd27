import { z } from "zod";
import * as policy from "../access/policy.ts";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { dateOrNull } from "../schedule/moment.ts";
import { momentOf } from "../schedule/state.ts";
import { materialKinds, materialsOf } from "./materials.ts";

const listed = z.object({
  kind: z.enum([...materialKinds, "texts", "mentions", "gold"]),
  subtask: z.string().nullable(),
  phase: z.string().nullable(),
  split: z.string().optional(),
  name: z.string(),
  path: z.string().describe("Its address, under `/api/v1`."),
  from: z.date().nullable(),
  withheld: z.string().nullable().describe("The code of the refusal that a download would get now."),
});
type Listed = z.input<typeof listed>;

export const listDownloads = useCase({
  name: "listDownloads",
  summary: "List all that the task hands out, and what you can have now",
  route: "GET /tasks/:task/downloads",
  input: inTask,
  output: z.object({ downloads: z.array(listed) }),
  access: access.participant,
  async run(_call, _input, standing) {
    const { task } = standing;
    const under = (subtask: string | null): string => `/tasks/${task.slug}${subtask ? `/subtasks/${subtask}` : ""}`;
    const codeOf = (denial: policy.Denial): string | null => denial?.().code ?? null;
    const materials = materialsOf(task).map(({ kind, subtask, split, name, from }): Listed => {
      const path = `${under(subtask)}/files/${encodeURIComponent(name)}`;
      return {
        kind,
        subtask,
        phase: null,
        split,
        name,
        path,
        from: dateOrNull(from),
        withheld: codeOf(policy.whyNotGetMaterial(standing, from)),
      };
    });
    const ofBoards = task.boards.flatMap((board) => {
      const { subtask, phase, reference } = board;
      const entry = (kind: "texts" | "mentions" | "gold", name: string): Listed => ({
        kind,
        subtask,
        phase,
        name,
        path: `${under(subtask)}/${kind}?phase=${phase}`,
        from: dateOrNull(momentOf(task.schedule, phase, kind === "gold" ? "releasesGold" : "opens")),
        withheld: codeOf((kind === "gold" ? policy.whyNotGetGold : policy.whyNotGetTexts)(standing, board)),
      });
      return [
        ...(reference.files.released.texts ? [entry("texts", "texts.zip")] : []),
        ...(reference.mentions ? [entry("mentions", "mentions.tsv")] : []),
        // Even the gold's name waits for its release.
        entry("gold", policy.whyNotGetGold(standing, board) ? "gold" : reference.files.gold.name),
      ];
    });
    return { downloads: [...materials, ...ofBoards] };
  },
});
