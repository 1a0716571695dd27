import { useCases } from "@goldrun/platform";
import { Button, Card, Confirm, Form, Notice, StatusBadge, Time } from "../components/index.ts";
import { type Form as FormRoute, form, page, redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { managing } from "../manage/manage-layout.tsx";
import { TeamActions, TeamsLayout } from "./managed-parts.tsx";
import { managedTeamsPage } from "./managed-teams-page.tsx";
import { changedDetails, People, TeamFields } from "./team-parts.tsx";

const addressOf = (visit: Visit, id: string, rest = ""): string =>
  managing(visit, `/teams/${encodeURIComponent(id)}${rest}`);

export const managedTeamPage = page({
  path: `${managedTeamsPage.path}/:team`,
  guard: useCases.getTeam,
  async show(visit) {
    const team = await visit.call(useCases.getTeam);
    const task = await visit.call(useCases.getTask);
    const lead = (
      <>
        Registered <Time at={team.createdAt} />
      </>
    );
    return (
      <TeamsLayout task={task} title={team.name} lead={lead} actions={<StatusBadge of={team.status} />}>
        {team.reason && <Notice title="The reason given">{team.reason}</Notice>}
        <TeamActions task={task} team={team} at="team" />
        <div class="columns">
          <Card title="Details">
            <Form action={addressOf(visit, team.id)}>
              <TeamFields task={task} team={team} />
              <Button>Save details</Button>
            </Form>
          </Card>
          <Card title="Members">
            <People
              people={team.members}
              beside={({ id, name }) => (
                <Confirm
                  action={addressOf(visit, team.id, `/members/${id}/remove`)}
                  label="Take off"
                  confirm="Take them off"
                  small
                >
                  <p>
                    {name} leaves this team{team.hasRuns && ", and cannot join another in this task"}.
                  </p>
                </Confirm>
              )}
            />
          </Card>
        </div>
      </TeamsLayout>
    );
  },
});

export const editTeamForm = form({
  path: managedTeamPage.path,
  guard: useCases.editTeam,
  from: managedTeamPage,
  async submit(visit) {
    const { id } = await visit.call(useCases.editTeam, changedDetails(visit));
    return redirect(addressOf(visit, id), "The details are saved.");
  },
});

export const removeMemberForm = form({
  path: `${managedTeamPage.path}/members/:id/remove`,
  guard: useCases.removePerson,
  from: managedTeamPage,
  async submit(visit) {
    const { name, team } = await visit.call(useCases.removePerson);
    // The team may have gone with its last member.
    return redirect(managing(visit, "/teams"), `${name} is no longer on ${team ?? "the task"}.`);
  },
});

function actionForm(verb: string, useCase: typeof useCases.approveTeam | typeof useCases.removeTeam): FormRoute {
  const listed = (visit: Visit): boolean => visit.query.from === "list";
  return form({
    path: `${managedTeamPage.path}/${verb}`,
    guard: useCase,
    from: { ...managedTeamPage, show: (visit) => (listed(visit) ? managedTeamsPage : managedTeamPage).show(visit) },
    async submit(visit) {
      const { id, name, status } = await visit.call(useCase as typeof useCases.removeTeam);
      return redirect(listed(visit) ? managing(visit, "/teams") : addressOf(visit, id), `${name} is ${status}.`);
    },
  });
}

export const approveTeamForm = actionForm("approve", useCases.approveTeam);
export const removeTeamForm = actionForm("remove", useCases.removeTeam);
export const disqualifyTeamForm = actionForm("disqualify", useCases.disqualifyTeam);
export const readmitTeamForm = actionForm("readmit", useCases.readmitTeam);
