import { countries } from "@goldrun/platform";
import type { ComponentChildren, VNode } from "preact";
import { Checkbox, Field, Markdown, Questions, Select } from "../components/index.ts";
import type { Visit } from "../framework/visit.ts";
import type { TaskView, View } from "../views.ts";

export type TeamView = View<"getOwnTeam">;

export const SECTORS = { academic: "Academic", industry: "Industry" };

/** With no team they are a registration's, which has no paper yet. */
export function TeamFields({
  task,
  team,
  nameIsFixed,
}: {
  task: TaskView;
  team?: TeamView;
  nameIsFixed?: boolean;
}): VNode {
  const places = countries().map(({ code, name }) => ({ value: code, label: name }));
  const sectors = Object.entries(SECTORS).map(([value, label]) => ({ value, label }));
  return (
    <>
      {nameIsFixed ? (
        <p class="quiet">
          Results are cited by the team's name, so now that it has a run only an organizer can change it.
        </p>
      ) : (
        <Field
          name="name"
          label="Team name"
          hint="As it will stand on leaderboards."
          value={team?.name}
          maxLength={100}
        />
      )}
      <Field
        name="affiliation"
        label="Affiliation"
        value={team?.affiliation}
        autocomplete="organization"
        maxLength={200}
      />
      <Select name="country" label="Country" options={places} blank="Choose one" value={team?.country} />
      <Select
        name="sector"
        label="Academic or industry"
        options={sectors}
        blank="No answer"
        value={team?.sector}
        optional
      />
      {team && (
        <Field
          name="paper"
          label="The team's paper"
          hint="Its citation or address, for the organizers' overview."
          value={team.paper}
          maxLength={500}
          optional
        />
      )}
      <Questions questions={task.questions} answers={team?.answers} />
    </>
  );
}

/** In a form, an emptied field clears what it held. */
export function changedDetails({ fields }: Visit): Record<string, unknown> {
  return { ...fields, sector: fields.sector || null, paper: fields.paper || null };
}

export function AgreementText({ text, label }: { text: string; label: string }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long text must scroll by keyboard
    <section class="agreement" aria-label={label} tabIndex={0}>
      <Markdown text={text} />
    </section>
  );
}

/** The box's value is the version, so that a text which has changed meanwhile comes back unticked. */
export function AgreementFields({
  name,
  agreement,
}: {
  name: string;
  agreement: NonNullable<TaskView["agreement"]>;
}): VNode {
  return (
    <>
      <AgreementText text={agreement.text} label="The data agreement" />
      <Checkbox name={name} value={agreement.version} label="I accept the data agreement above for my team" required />
    </>
  );
}

type Person = TeamView["members"][number];

export function People({
  people,
  beside,
}: {
  people: Person[];
  beside?: (person: Person) => ComponentChildren;
}): VNode {
  if (people.length === 0) return <p class="quiet">Nobody is on it any more.</p>;
  return (
    <ul class="bare">
      {people.map((person) => (
        <li class="row spread">
          <div>
            {person.name}
            <div class="quiet">{person.email}</div>
          </div>
          {beside?.(person)}
        </li>
      ))}
    </ul>
  );
}
