import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { ActionButton, Layout, LinkButton, Notice } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";

export const invitationPage = page({
  path: "/invitations/:secret",
  guard: useCases.getInvitation,
  async show(visit) {
    const { task, title, team, invitedBy, whyNot } = await visit.call(useCases.getInvitation);
    const here = `/invitations/${visit.params.secret}`;
    return (
      <Layout title={team ? `Join ${team}` : "Become an organizer"} lead={title} narrow>
        <p>
          {team
            ? `${invitedBy} invites you to this team. Once it has a run, you cannot change to another in this task.`
            : `${invitedBy} invites you to help organize this task. You will see its gold, so you can never be on a team in it.`}
        </p>
        {!visit.actor && (
          <div class="row">
            <LinkButton href={to.signUp(here)} look="primary">
              Create an account to accept
            </LinkButton>
            <LinkButton href={to.signIn(here)}>Sign in</LinkButton>
          </div>
        )}
        {visit.actor && !whyNot && (
          <ActionButton action={here} look="primary">
            Accept the invitation
          </ActionButton>
        )}
        {whyNot && !visit.refused && <Notice tone="warning">{whyNot} The link still works for someone else.</Notice>}
        {whyNot && <LinkButton href={to.task(task)}>The task's page</LinkButton>}
      </Layout>
    );
  },
});

export const acceptInvitationForm = form({
  path: invitationPage.path,
  guard: useCases.acceptInvitation,
  from: invitationPage,
  async submit(visit) {
    const { task, team } = await visit.call(useCases.acceptInvitation);
    return team
      ? redirect(to.task(task), `You are on ${team}.`)
      : redirect(to.manage(task), "You are now an organizer.");
  },
});
