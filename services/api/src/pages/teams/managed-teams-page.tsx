import { countryName, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  Card,
  Confirm,
  counted,
  elementCell,
  LinkButton,
  Section,
  StatusBadge,
  TableView,
  timeCell,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { useVisit } from "../framework/visit.ts";
import { managing } from "../manage/manage-layout.tsx";
import type { TaskView, View } from "../views.ts";
import { Inviting, inviteForm, revokeInvitationForm } from "./inviting.tsx";
import { TeamActions, TeamFacts, TeamsLayout, teamsOf } from "./managed-parts.tsx";
import { People, type TeamView } from "./team-parts.tsx";

function Teams({ task, teams }: { task: TaskView; teams: TeamView[] }): VNode {
  const rows = teams.map((team) => ({
    cells: [
      { value: team.name, href: teamsOf(task.slug, `/${team.id}`) },
      elementCell(<StatusBadge of={team.status} />),
      `${team.affiliation}, ${countryName(team.country)}`,
      team.members.length,
      ...(task.agreement ? [team.mustAgree ? "Not yet" : "Accepted"] : []),
      timeCell(team.createdAt),
    ],
  }));
  const columns = [
    { header: "Team", namesRow: true },
    { header: "Status" },
    { header: "Affiliation" },
    { header: "Members", format: "integer" as const },
    ...(task.agreement ? [{ header: "Agreement" }] : []),
    { header: "Registered" },
  ];
  const empty = "No team has registered yet. Teams register on the task's page, so pass its address on.";
  return <TableView table={{ caption: "Teams", columns, rows, empty }} hideCaption />;
}

function Organizers({ task, organizers }: View<"listOrganizers"> & { task: TaskView }): VNode {
  const { actor } = useVisit();
  const removing = ({ id, name }: { id: string; name: string }): VNode => {
    const own = id === actor?.accountId;
    const label = own ? "Stop organizing" : "Remove";
    return (
      <Confirm action={to.manage(task.slug, `/organizers/${id}/remove`)} label={label} confirm={label} small>
        <p>{own ? "You" : name} will no longer see the gold or manage this task, and can never be on a team in it.</p>
      </Confirm>
    );
  };
  return <People people={organizers} beside={organizers.length > 1 ? removing : undefined} />;
}

export const managedTeamsPage = page({
  path: "/tasks/:task/manage/teams",
  guard: useCases.listTeams,
  async show(visit) {
    const { teams } = await visit.call(useCases.listTeams);
    const task = await visit.call(useCases.getTask);
    const waiting = teams.filter((team) => team.status === "waiting");
    const lead =
      task.registration === "open"
        ? "Registration is open: a team starts at once."
        : "You approve each team before it can start.";
    const agreements = (task.agreement || teams.some((team) => team.acceptances.length > 0)) && (
      <LinkButton href={to.manage(task.slug, "/agreements")} small>
        Accepted agreements
      </LinkButton>
    );
    return (
      <TeamsLayout task={task} title="Teams and organizers" lead={lead}>
        {waiting.length > 0 && (
          <Section title="Waiting for your approval">
            {waiting.map((team) => (
              <Card title={team.name} level={3}>
                <TeamFacts team={team} />
                <TeamActions task={task} team={team} at="list" />
              </Card>
            ))}
          </Section>
        )}
        <Section title={counted(teams.length, "team")} actions={agreements}>
          <Teams task={task} teams={teams} />
        </Section>
        <div class="columns">
          <Card title="Organizers" id="organizers">
            <Organizers task={task} {...(await visit.call(useCases.listOrganizers))} />
          </Card>
          <Card title="Invite a co-organizer">
            <p class="quiet">They can do all that you can, and see the gold.</p>
            <Inviting at={teamsOf(task.slug)} {...(await visit.call(useCases.listInvitations))} />
          </Card>
        </div>
      </TeamsLayout>
    );
  },
});

const place = { page: managedTeamsPage, address: teamsOf, Frame: TeamsLayout };
export const inviteOrganizerForm = inviteForm(place);
export const revokeOrganizerInvitationForm = revokeInvitationForm(place);

export const removeOrganizerForm = form({
  path: "/tasks/:task/manage/organizers/:id/remove",
  guard: useCases.removePerson,
  from: managedTeamsPage,
  async submit(visit) {
    const { name } = await visit.call(useCases.removePerson);
    if (visit.params.id === visit.actor?.accountId) return redirect("/", "You no longer organize that task.");
    return redirect(managing(visit, "/teams"), `${name} is removed.`);
  },
});
