import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import {
  ActionButton,
  Button,
  Field,
  Form,
  LinkButton,
  LinkToCopy,
  Notice,
  Time,
  Unseen,
} from "../components/index.ts";
import { type Form as FormRoute, form, type Page, redirect } from "../framework/page.ts";
import { useVisit, type Visit } from "../framework/visit.ts";
import type { TaskView, View } from "../views.ts";

// A team invites members, and organizers invite co-organizers, in the same way. `at` is the page that they do it on.

export function Inviting({ at, invitations }: View<"listInvitations"> & { at: string }): VNode {
  const mailing = useVisit().sendsMail;
  return (
    <>
      <Form action={`${at}/invitations`}>
        {mailing && (
          <Field
            name="email"
            label="Their e-mail address"
            type="email"
            hint="Leave it empty to pass the link on yourself."
            optional
          />
        )}
        <Button look="plain">{mailing ? "Invite" : "Make an invitation link"}</Button>
      </Form>
      {invitations.length > 0 && (
        <ul class="bare">
          {invitations.map(({ id, email, invitedBy, expiresAt }) => (
            <li class="row spread">
              <div>
                {email ?? `A link from ${invitedBy}`}
                <div class="quiet">
                  Not used yet. Ends <Time at={expiresAt} />
                </div>
              </div>
              <ActionButton action={`${at}/invitations/${id}/revoke`} small>
                Take back<Unseen>{email ?? "this link"}</Unseen>
              </ActionButton>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

interface Place {
  page: Page;
  address(task: string): string;
  Frame(props: { task: TaskView; title: string; children: VNode[] | VNode }): VNode;
}

/** An organizer's page must not make a team's invitation, nor the other way round, so the page's own guard is asked. */
async function guarded(visit: Visit, { page }: Place): Promise<TaskView> {
  await visit.call(page.guard as typeof useCases.listTeams, {});
  return visit.call(useCases.getTask, {});
}

export function inviteForm(place: Place): FormRoute {
  const { page, address, Frame } = place;
  return form({
    path: `${page.path}/invitations`,
    guard: page.guard,
    from: page,
    async submit(visit) {
      const task = await guarded(visit, place);
      const { link, expiresAt, mailed } = await visit.call(useCases.invite, visit.fields);
      return (
        <Frame task={task} title="The invitation">
          <div class="stack">
            {mailed && <Notice tone="success">It is on its way to {String(visit.typed.email)}.</Notice>}
            <p>
              This link is shown only now. One person can use it, until <Time at={expiresAt} />, to{" "}
              {task.you.organizer ? "become an organizer, who sees the gold" : "join your team"}.
            </p>
            <LinkToCopy link={link} />
            <LinkButton href={address(task.slug)}>Done</LinkButton>
          </div>
        </Frame>
      );
    },
  });
}

export function revokeInvitationForm(place: Place): FormRoute {
  return form({
    path: `${place.page.path}/invitations/:id/revoke`,
    guard: place.page.guard,
    from: place.page,
    async submit(visit) {
      const task = await guarded(visit, place);
      await visit.call(useCases.revokeInvitation);
      return redirect(place.address(task.slug), "The invitation is taken back.");
    },
  });
}
