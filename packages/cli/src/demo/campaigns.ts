import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { installedPath } from "@goldrun/backends";
import { isError, type PhaseRules, type TaskDocument } from "@goldrun/platform/offline";
import { boardRoute } from "../client/boards.ts";
import { type Payload, payloadAt, payloadOf } from "../client/payload.ts";
import { route, type SiteClient } from "../client/site-client.ts";
import type { RunView, View } from "../client/views.ts";
import { pushTask } from "../task/push-task.ts";
import { loadTask, readTaskFolder } from "../task/task-folder.ts";
import { FINISHED, type InventedTeam, writeFinishedTask } from "./finished-task.ts";

export const OPEN = "symptoms";
export const samplesFolder = (): string => installedPath(`examples/${OPEN}/samples`);

export type Member = InventedTeam & { site: SiteClient };

export interface Cast {
  organizer: SiteClient;
  members: Member[];
  /** Sets the site's clock, so that a campaign of weeks takes seconds. */
  goBack(days: number): void;
}

async function push({ organizer }: Cast, folder: string, edit?: (document: TaskDocument) => void): Promise<void> {
  const { task, findings } = await loadTask(readTaskFolder(folder));
  if (!task) throw new Error(`${folder} is not a task: ${findings[0]?.message}`);
  edit?.(task.source.document);
  // Made first, so that only the site reviews it.
  await organizer.post("/tasks", { slug: task.source.document.slug });
  const fault = (await pushTask(organizer, task)).findings.find(isError);
  if (fault) throw new Error(`${folder} was refused: ${fault.message}`);
}

async function register(task: string, members: Member[]): Promise<void> {
  for (const { site, name, affiliation, country, sector } of members)
    await site.post(route("/tasks", task, "teams"), { name, affiliation, country, sector });
}

const act = ({ organizer }: Cast, task: string, phase: string, action: string): Promise<unknown> =>
  organizer.post(route("/tasks", task, "phases", phase, action));

const submit = ({ site }: Member, task: string, subtask: string, file: Payload, query = {}): Promise<RunView> =>
  site.upload(boardRoute({ task, subtask }, "runs", { ...query, wait: 60 }), file);

export async function stageFinishedTask(cast: Cast, folder: string): Promise<void> {
  const inventRun = writeFinishedTask(folder);
  cast.goBack(60);
  await push(cast, folder);
  await register(FINISHED, cast.members);
  const phases = [
    { phase: "recognition", subtask: "entities", opens: 45 },
    { phase: "linking", subtask: "linking", opens: 28 },
  ] as const;
  for (const { phase, subtask, opens } of phases) {
    const runs = cast.members.flatMap((member) =>
      Object.entries(member[subtask] ?? {}).map(([name, skill]) => ({ member, name, skill })),
    );
    const send = async (late: boolean, from: number): Promise<void> => {
      for (const [index, { member, name, skill }] of runs.entries()) {
        if (name.startsWith("late") !== late) continue;
        cast.goBack(from - index * 0.13);
        const file = payloadOf({ name: `${name}.tsv`, bytes: inventRun(subtask, skill) });
        await submit(member, FINISHED, subtask, file, { "answers.0": skill > 0.86 ? "Public" : "None" });
      }
    };
    cast.goBack(opens);
    await act(cast, FINISHED, phase, "open");
    await send(false, opens - 11);
    cast.goBack(opens - 14);
    await act(cast, FINISHED, phase, "close");
    await send(true, opens - 14.2);
  }
  for (const [action, days] of [
    ["publish", 10],
    ["release-gold", 7],
  ] as const) {
    cast.goBack(days);
    for (const { phase } of phases) await act(cast, FINISHED, phase, action);
  }
}

export async function stageOpenTask(cast: Cast): Promise<void> {
  const inTwoWeeks = new Date(Date.now() + 14 * 86_400_000).toISOString().slice(0, 10);
  cast.goBack(3);
  await push(cast, installedPath(`examples/${OPEN}`), ({ phases }) => {
    (phases.evaluation as PhaseRules).closes = `${inTwoWeeks} AoE`;
  });
  await act(cast, OPEN, "evaluation", "open");
  const [visitor, ahead, stuck] = cast.members as [Member, Member, Member];
  await register(OPEN, [visitor, ahead, stuck]);
  cast.goBack(1);
  const sample = (name: string): Promise<Payload> => payloadAt(join(samplesFolder(), name));
  await submit(ahead, OPEN, "ner", await sample("with-warnings.tsv"), { name: "first-try" });
  await submit(stuck, OPEN, "ner", await sample("wrong-offsets.tsv"), { name: "first-try" });
}

export async function awaitBaselines({ organizer }: Cast): Promise<void> {
  for (const task of [FINISHED, OPEN]) {
    for (;;) {
      const { baselines } = await organizer.get<View<"listBaselines">>(route("/tasks", task, "baselines"));
      if (baselines.every(({ status }) => status === "ready" || status === "failed")) break;
      await sleep(50);
    }
  }
}
