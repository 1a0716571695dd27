import { z } from "zod";
import * as access from "../access/rules.ts";
import { onBoard } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import type { Work } from "../calls/work.ts";
import { metricsByName, metricsView } from "../runs/run-view.ts";
import { timings } from "../runs/tables.ts";
import { dateOrNull, NEVER } from "../schedule/moment.ts";
import type { Board, Task } from "../tasks/task.ts";
import { rankBoard } from "./rank-board.ts";
import { perRevision } from "./revision-cache.ts";

const row = z.object({
  kind: z.enum(["run", "baseline"]),
  runId: z.string(),
  team: z.string().nullable(),
  name: z.string(),
  timing: z.enum(timings),
  official: z.boolean(),
  rank: z.number().nullable().describe("Null for a baseline. An unofficial row has the ranks that it would have had."),
  teamRank: z.number().nullable().describe("Set on the one run of each team that counts."),
  score: z.number().describe("The primary metric."),
  receivedAt: z.date(),
  metrics: metricsView,
  labels: metricsByName.default({}),
  slices: metricsByName.default({}),
});

const leaderboard = z.object({
  task: z.string(),
  subtask: z.string(),
  phase: z.string(),
  primary: z.string().nullable(),
  lowerIsBetter: z.boolean(),
  official: z.boolean().describe("An unofficial board ranks every run, whenever it came."),
  counts: z.enum(["best", "last", "chosen"]),
  publishedAt: z.date().nullable(),
  corrections: z
    .array(z.date())
    .describe(
      "When results that could already be seen changed: the reference or a script's score was corrected, or a team was removed or readmitted.",
    ),
  scoring: z.object({
    as: z.unknown().describe("A preset, its options, or `external`."),
    scorer: z.string(),
    reference: z.string(),
  }),
  unscored: z.number().describe("Accepted runs that are not listed, because they have no current score."),
  rows: z.array(row),
});
type Leaderboard = z.input<typeof leaderboard>;

async function build(work: Work, task: Task, board: Board): Promise<Leaderboard> {
  const { reference, rules } = board;
  const { runs, ...ranking } = await rankBoard(work, board, reference);
  return Object.freeze({
    ...ranking,
    task: task.slug,
    subtask: board.subtask,
    phase: board.phase,
    official: rules.official,
    counts: rules.counts,
    publishedAt: dateOrNull(task.schedule.done[board.phase]?.publishes ?? NEVER),
    corrections: board.corrections.map((time) => new Date(time)),
    scoring: { as: reference.files.released.score, scorer: reference.scorer, reference: reference.hash.slice(0, 12) },
    rows: runs.map((run) => ({
      ...run,
      ...run.result,
      kind: run.teamId ? ("run" as const) : ("baseline" as const),
      runId: run.id,
    })),
  });
}

const leaderboardAt = perRevision(build, ({ rows }) => rows.length);

export const getLeaderboard = useCase({
  name: "getLeaderboard",
  summary: "Read a board's results, best first",
  route: "GET /tasks/:task/subtasks/:subtask/leaderboard",
  input: onBoard,
  output: leaderboard,
  access: access.scores,
  run: (call, _input, { task, board, boardRevisions }) => leaderboardAt(call, task, board, boardRevisions[board.id]),
});
