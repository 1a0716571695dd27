import { mayCreateTasks, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { Badge, Card, Empty, Layout, LinkButton, Section, StatusBadge, Time, TimeLeft } from "../components/index.ts";
import { page } from "../framework/page.ts";
import type { View } from "../views.ts";
import { isPublished } from "./boards.ts";

type Listed = View<"listTasks">["tasks"][number];

function PhaseLine({ title, stage, opens, closes }: Listed["phases"][number]): VNode {
  const [verb, next] = stage === "open" ? ["Closes", closes] : ["Opens", stage === "upcoming" ? opens : null];
  return (
    <li>
      {title} <StatusBadge of={stage} />
      {next && (
        <div class="quiet">
          {verb} <TimeLeft until={next} />, <Time at={next} />
        </div>
      )}
    </li>
  );
}

function TaskCard({ slug, title, draft, role, subtasks, phases }: Listed): VNode {
  const hasResults = phases.some(isPublished);
  const badge = draft ? (
    <Badge tone="warning">Draft</Badge>
  ) : (
    role && <Badge>{role === "member" ? "You take part" : "You organize"}</Badge>
  );
  return (
    <Card level={3} title={<a href={to.task(slug)}>{title}</a>} actions={badge}>
      <p class="quiet">{subtasks.join(" · ")}</p>
      <ul class="bare">{phases.map(PhaseLine)}</ul>
      {hasResults && <a href={to.leaderboards(slug)}>See the results</a>}
    </Card>
  );
}

const GROUPS = { open: "Open now", coming: "Coming up", finished: "Finished" };
const SHOWN_OF_EACH = 12;

export const frontPage = page({
  path: "/",
  guard: useCases.listTasks,
  async show(visit) {
    const each = visit.query.tasks === "all" ? undefined : SHOWN_OF_EACH;
    const { tasks, totals } = await visit.call(useCases.listTasks, { each });
    return (
      <Layout
        title="Shared tasks"
        lead="Run your system on a task's texts, upload its predictions, and be scored against hidden gold."
        actions={mayCreateTasks(visit.actor) && <LinkButton href={to.newTask}>New task</LinkButton>}
      >
        {tasks.length === 0 && (
          <Empty title="No tasks yet">A task is listed here once its organizers have set it up.</Empty>
        )}
        {Object.entries(GROUPS).map(([state, title]) => {
          const some = tasks.filter((task) => task.state === state);
          const total = totals[state as Listed["state"]];
          const more = total > some.length && (
            <LinkButton small href={`/?tasks=all#${state}`}>
              Show all {total}
            </LinkButton>
          );
          return (
            some.length > 0 && (
              <Section title={title} id={state} actions={more}>
                <div class="grid">{some.map(TaskCard)}</div>
              </Section>
            )
          );
        })}
      </Layout>
    );
  },
});
