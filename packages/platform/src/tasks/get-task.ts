import { columnsOf, resolveOptions } from "@goldrun/scoring";
import { z } from "zod";
import * as policy from "../access/policy.ts";
import * as access from "../access/rules.ts";
import type { Standing } from "../access/standing.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { dateOrNull } from "../schedule/moment.ts";
import { stageOf, stages } from "../schedule/stage.ts";
import { closesFor, momentOf } from "../schedule/state.ts";
import { whyNotJoin } from "../teams/membership.ts";
import { teamStatuses } from "../teams/tables.ts";
import { questionsOf, questionView } from "./questions.ts";
import type { PhaseRules, SubtaskRules } from "./task-file.ts";

const subtaskView = z.object({
  name: z.string(),
  title: z.string(),
  score: z.unknown().describe("A preset, its options, or `external`."),
  format: z
    .object({ kind: z.string(), primary: z.string(), labels: z.array(z.string()), columns: z.array(z.string()) })
    .nullable()
    .describe("Null where the organizers score with their own script."),
  baselines: z.array(z.string()),
});

const phaseView = z.object({
  name: z.string(),
  title: z.string(),
  stage: z
    .enum(stages)
    .describe("For the caller's team, where it has an extension. A `held` phase waits for an earlier one's gold."),
  opens: z.date().nullable(),
  closes: z.date().nullable(),
  extendedUntil: z.date().nullable().describe("The caller's team's own deadline, where it is later."),
  publishes: z.date().nullable(),
  releasesGold: z.date().nullable(),
  scores: z.enum(["blind", "own", "live"]),
  runs: z.union([z.number(), z.literal("unlimited")]),
  runsPerDay: z.number().optional(),
  lateRuns: z.number(),
  counts: z.enum(["best", "last", "chosen"]),
  official: z.boolean(),
  boards: z.array(
    z.object({
      subtask: z.string(),
      hasTexts: z.boolean(),
      hasMentions: z.boolean(),
      scoresVisible: z.boolean().describe("To the caller."),
      scoresPublic: z.boolean(),
      goldVisible: z.boolean().describe("To the caller."),
    }),
  ),
});

function viewSubtask(name: string, { title, score, baselines }: SubtaskRules): z.input<typeof subtaskView> {
  const options = score === "external" ? undefined : resolveOptions(score);
  const format = options && {
    kind: options.kind,
    primary: options.primary,
    labels: [...(options.labels ?? [])],
    columns: columnsOf(options),
  };
  return { name, title: title ?? name, score, format: format ?? null, baselines };
}

function viewPhase(standing: Standing, name: string, rules: PhaseRules): z.input<typeof phaseView> {
  const { task, team, now } = standing;
  const { schedule } = task;
  const [closes, ownCloses] = [closesFor(schedule, name, undefined), closesFor(schedule, name, team?.id)];
  return {
    ...rules,
    name,
    title: rules.title ?? name,
    stage: stageOf(task, name, now, team?.id),
    opens: dateOrNull(momentOf(schedule, name, "opens")),
    closes: dateOrNull(closes),
    extendedUntil: ownCloses > closes ? dateOrNull(ownCloses) : null,
    publishes: dateOrNull(momentOf(schedule, name, "publishes")),
    releasesGold: dateOrNull(momentOf(schedule, name, "releasesGold")),
    boards: task.boards
      .filter((board) => board.phase === name)
      .map((board) => ({
        subtask: board.subtask,
        hasTexts: board.reference.files.released.texts !== undefined,
        hasMentions: board.reference.mentions !== undefined,
        scoresVisible: !policy.whyNotSeeScores(standing, board),
        scoresPublic: !policy.whyNotSeeScores({ ...standing, organizer: false }, board),
        goldVisible: !policy.whyNotGetGold(standing, board),
      })),
  };
}

export const getTask = useCase({
  name: "getTask",
  summary: "Read a task: its description, sub-tasks and schedule, and your place in it",
  route: "GET /tasks/:task",
  input: inTask,
  output: z.object({
    slug: z.string(),
    title: z.string(),
    draft: z.boolean(),
    description: z.string().nullable().describe("Markdown."),
    registration: z.enum(["open", "approval"]),
    agreement: z.object({ version: z.string(), text: z.string() }).nullable(),
    questions: z.array(questionView),
    runQuestions: z.array(questionView),
    subtasks: z.array(subtaskView),
    phases: z.array(phaseView),
    you: z.object({
      organizer: z.boolean(),
      whyNotRegister: z.string().nullable().describe("Why someone who has left the task cannot register a team."),
      team: z
        .object({
          id: z.string(),
          name: z.string(),
          status: z.enum(teamStatuses),
          reason: z.string().nullable(),
          mustAgree: z.boolean(),
        })
        .nullable(),
    }),
  }),
  access: access.reader,
  async run(call, _input, standing) {
    const { task, organizer, team } = standing;
    const { document, agreement } = task;
    const barred =
      call.actor && !organizer && !team ? await whyNotJoin(call, task, call.actor.accountId, "") : undefined;
    return {
      slug: task.slug,
      title: document.title,
      draft: task.draft,
      description: task.description,
      registration: document.registration,
      agreement,
      questions: questionsOf(document.questions),
      runQuestions: questionsOf(document.runQuestions),
      subtasks: Object.entries(document.subtasks).map(([name, rules]) => viewSubtask(name, rules)),
      phases: Object.entries(document.phases).map(([name, rules]) => viewPhase(standing, name, rules)),
      you: {
        organizer,
        whyNotRegister: barred?.message ?? null,
        team: team && { ...team, mustAgree: policy.mustAgreeTo(task, team) },
      },
    };
  },
});
