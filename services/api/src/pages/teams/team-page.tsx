import { useCases } from "@goldrun/platform";
import type { ComponentProps, VNode } from "preact";
import { to } from "../addresses.ts";
import { Button, Card, Confirm, Form, Notice, Section, StatusBadge, TaskLayout, Time } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import type { TaskView } from "../views.ts";
import { Inviting, inviteForm, revokeInvitationForm } from "./inviting.tsx";
import { AgreementFields, AgreementText, changedDetails, People, TeamFields, type TeamView } from "./team-parts.tsx";

const here = (visit: Visit): string => to.team(visit.params.task ?? "");
const Frame = (props: ComponentProps<typeof TaskLayout>): VNode => <TaskLayout {...props} section="team" />;

function Agreement({ task, team }: { task: TaskView; team: TeamView }): VNode | null {
  const { agreement } = task;
  if (!agreement) return null;
  if (team.mustAgree) {
    return (
      <Card
        title={team.acceptances.length > 0 ? "The data agreement has changed" : "The data agreement"}
        id="agreement"
      >
        <p>Your team can download nothing until one of you accepts it.</p>
        <Form action={`${to.team(task.slug)}/agreement`}>
          <AgreementFields name="version" agreement={agreement} />
          <Button>Accept</Button>
        </Form>
      </Card>
    );
  }
  const accepted = team.acceptances.find(({ version }) => version === agreement.version);
  return (
    <Section title="The data agreement" id="agreement">
      {accepted && (
        <p>
          {accepted.name} accepted it for the team on <Time at={accepted.at} />.
        </p>
      )}
      <AgreementText text={agreement.text} label="The data agreement" />
    </Section>
  );
}

function Leaving({ task, team }: { task: TaskView; team: TeamView }): VNode {
  return (
    <Confirm action={`${to.team(task.slug)}/leave`} label="Leave the team" confirm="Leave" small>
      <p>
        {team.hasRuns || team.status === "disqualified"
          ? "Its runs and results stay. You cannot join or register another team in this task."
          : "It has no run yet, so you can then join or register another team."}{" "}
        {team.members.length > 1
          ? "To come back you need an invitation."
          : "You are its only member, so nobody will be left to invite you back."}
      </p>
    </Confirm>
  );
}

export const teamPage = page({
  path: "/tasks/:task/team",
  guard: useCases.getOwnTeam,
  async show(visit) {
    const team = await visit.call(useCases.getOwnTeam);
    const task = await visit.call(useCases.getTask);
    const { invitations } = await visit.call(useCases.listInvitations);
    const agreement = <Agreement task={task} team={team} />;
    return (
      <Frame task={task} title={team.name} actions={<StatusBadge of={team.status} />}>
        {team.status === "waiting" && (
          <Notice>You can download data and upload runs once the organizers approve the team.</Notice>
        )}
        {team.reason && (
          <Notice tone="danger" title={`The organizers ${team.status} this team`}>
            {team.reason}
          </Notice>
        )}
        {team.mustAgree && agreement}
        <div class="columns">
          <Card title="Details">
            <Form action={here(visit)}>
              <TeamFields task={task} team={team} nameIsFixed={team.hasRuns} />
              <Button>Save details</Button>
            </Form>
          </Card>
          <div class="stack">
            <Card title="Members">
              <People people={team.members} />
              <Leaving task={task} team={team} />
            </Card>
            {!team.reason && (
              <Card title="Invite a member">
                <Inviting at={here(visit)} invitations={invitations} />
              </Card>
            )}
          </div>
        </div>
        {!team.mustAgree && agreement}
      </Frame>
    );
  },
});

export const editOwnTeamForm = form({
  path: teamPage.path,
  guard: useCases.editOwnTeam,
  from: teamPage,
  async submit(visit) {
    await visit.call(useCases.editOwnTeam, changedDetails(visit));
    return redirect(here(visit), "The details are saved.");
  },
});

export const acceptAgreementForm = form({
  path: `${teamPage.path}/agreement`,
  guard: useCases.acceptAgreement,
  from: teamPage,
  async submit(visit) {
    await visit.call(useCases.acceptAgreement);
    return redirect(to.data(visit.params.task ?? ""), "The data agreement is accepted.");
  },
});

export const leaveTeamForm = form({
  path: `${teamPage.path}/leave`,
  guard: useCases.getOwnTeam,
  from: teamPage,
  async submit(visit) {
    const { name } = await visit.call(useCases.getOwnTeam);
    await visit.call(useCases.leaveTask);
    return redirect(to.task(visit.params.task ?? ""), `You have left ${name}.`);
  },
});

const place = { page: teamPage, address: to.team, Frame };
export const inviteMemberForm = inviteForm(place);
export const revokeMemberInvitationForm = revokeInvitationForm(place);
