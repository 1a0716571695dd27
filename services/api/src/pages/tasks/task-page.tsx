import { isDeepStrictEqual } from "node:util";
import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { Card, LinkButton, Markdown, Section, TaskLayout } from "../components/index.ts";
import { page } from "../framework/page.ts";
import type { SubtaskView, TaskView } from "../views.ts";
import { Announcement } from "./announcement.tsx";
import { boardsOf } from "./boards.ts";
import { NextStep } from "./next-step.tsx";
import { type Example, RunFormat } from "./run-format.tsx";
import { PhaseCard } from "./schedule.tsx";

const ANNOUNCEMENTS_SHOWN = 2;

function SubtaskCard({
  task,
  subtask,
  examples,
}: {
  task: TaskView;
  subtask: SubtaskView;
  examples: Example[];
}): VNode {
  const exampleOf = ({ name }: SubtaskView): Example | undefined => examples.find((known) => known.subtask === name);
  const formOf = (one: SubtaskView): unknown => [one.format, exampleOf(one)?.table];
  const first = task.subtasks.find((other) => isDeepStrictEqual(formOf(other), formOf(subtask)));
  const boards = boardsOf(task).filter((board) => board.subtask === subtask);
  const open = task.you.team?.status === "admitted" && boards.find(({ phase }) => phase.stage === "open");
  const scored = boards.findLast((board) => board.scoresVisible);
  const actions = (
    <>
      {scored && (
        <LinkButton small href={to.leaderboard(scored.place)}>
          Leaderboard
        </LinkButton>
      )}
      {open && (
        <LinkButton small href={to.upload(open.place)}>
          Upload
        </LinkButton>
      )}
    </>
  );
  return (
    <Card level={3} title={subtask.title} actions={actions}>
      {first === subtask || !subtask.format ? (
        <RunFormat subtask={subtask} example={exampleOf(subtask)} />
      ) : (
        <p class="quiet">The same format as {first?.title}.</p>
      )}
    </Card>
  );
}

export const taskPage = page({
  path: "/tasks/:task",
  guard: useCases.getTask,
  async show(visit) {
    const [task, { announcements }, { examples }] = await Promise.all([
      visit.call(useCases.getTask),
      visit.call(useCases.listAnnouncements, {}),
      visit.call(useCases.listExamples),
    ]);
    const earlier = announcements.slice(ANNOUNCEMENTS_SHOWN);
    return (
      <TaskLayout task={task} section="overview" title={task.title}>
        <NextStep task={task} />
        <div class="columns section">
          <div>
            {announcements.length > 0 && (
              <Section title="Announcements" id="announcements">
                {announcements.slice(0, ANNOUNCEMENTS_SHOWN).map(Announcement)}
                {earlier.length > 0 && (
                  <details>
                    <summary>Earlier announcements ({earlier.length})</summary>
                    {earlier.map(Announcement)}
                  </details>
                )}
              </Section>
            )}
            {task.description && (
              <Section title="About">
                <Markdown text={task.description} top={3} />
              </Section>
            )}
            {task.subtasks.length > 0 && (
              <Section title="Sub-tasks and their formats" id="formats">
                {task.subtasks.map((subtask) => (
                  <SubtaskCard task={task} subtask={subtask} examples={examples} />
                ))}
              </Section>
            )}
          </div>
          {task.phases.length > 0 && (
            <Section title="Schedule">
              {task.phases.map((phase) => (
                <PhaseCard phase={phase} />
              ))}
            </Section>
          )}
        </div>
      </TaskLayout>
    );
  },
});
