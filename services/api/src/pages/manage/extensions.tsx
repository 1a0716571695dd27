import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  Button,
  Confirm,
  Deadline,
  elementCell,
  Form,
  fitted,
  type PageTable,
  Section,
  Select,
  TableView,
} from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import { MOMENT_HINT, MomentField, ZoneList } from "../setup/moment-field.tsx";
import { phaseTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { MayPublish } from "./attention.tsx";

type Overview = View<"getOverview">;

export function Extensions({ task, overview }: { task: TaskView; overview: Overview }): VNode {
  const { now } = useVisit();
  const action = to.manage(task.slug, "/extensions");
  const teams = overview.teams.flatMap(({ id, name, status }) =>
    status === "admitted" ? { value: id, label: name } : [],
  );
  const phases = overview.phases.flatMap(({ name, extendable }) =>
    extendable ? { value: name, label: phaseTitle(task, name) } : [],
  );
  const table: PageTable = {
    caption: "Extensions",
    columns: [
      { header: "Team", namesRow: true },
      { header: "Phase" },
      { header: "Until" },
      { header: "Action", align: "right" },
    ],
    rows: overview.extensions.map(({ team, teamId, phase, closes }) => {
      const end = (
        <Confirm
          action={`${action}/end`}
          id={`end-${phase}-${teamId}`}
          values={{ team: teamId, phase }}
          label="End now"
          confirm="End the extension"
          small
        >
          <p>The team then has the same deadline as the others.</p>
          <MayPublish task={task} phase={phase} />
        </Confirm>
      );
      const until = elementCell(<Deadline at={closes} />);
      return {
        cells: [fitted(team), phaseTitle(task, phase), until, closes > now ? elementCell(end) : "Ended"],
      };
    }),
    empty: "No team has one.",
  };
  return (
    <Section title="Extensions" id="extensions">
      <TableView table={table} hideCaption />
      {teams.length > 0 && phases.length > 0 && (
        <Form action={action}>
          <p>
            More time for one team. Its late runs from before the new time become on-time, and publication waits for it.
          </p>
          <div class="side-by-side">
            <Select name="team" label="Team" options={teams} blank="Choose one" />
            <Select name="phase" label="Phase" options={phases} />
          </div>
          <MomentField name="closes" label="Until" hint={MOMENT_HINT} />
          <ZoneList />
          <Button look="plain">Give the extension</Button>
        </Form>
      )}
    </Section>
  );
}
