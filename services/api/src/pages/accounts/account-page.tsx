import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  ActionButton,
  Badge,
  Button,
  Card,
  Checkbox,
  Confirm,
  elementCell,
  Form,
  Section,
  TableView,
  timeCell,
  Unseen,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import type { View } from "../views.ts";
import { AccountLayout } from "./account-layout.tsx";
import { enter, NameField, NewPasswordField, PasswordField, Whose } from "./entering.tsx";

function SignIns({ credentials, own }: View<"listCredentials"> & { own: string }): VNode {
  const rows = credentials
    .filter(({ kind }) => kind === "sign-in")
    .map(({ id, name, createdAt, usedAt }) => {
      const end = (
        <ActionButton action={`/account/sign-ins/${id}/end`} small>
          Sign out<Unseen>{name}</Unseen>
        </ActionButton>
      );
      return {
        cells: [
          name,
          elementCell(id === own ? <Badge>This browser</Badge> : end),
          timeCell(usedAt),
          timeCell(createdAt),
        ],
      };
    });
  const columns = [
    { header: "Browser", namesRow: true },
    { header: "" },
    { header: "Last used, to the hour" },
    { header: "Signed in" },
  ];
  return (
    <TableView
      table={{
        caption: "Your sign-ins",
        columns,
        rows,
        notes: ["Each ends after 14 days without use, and after 30 days in any case."],
      }}
      hideCaption
    />
  );
}

export const accountPage = page({
  path: to.account,
  guard: useCases.listCredentials,
  async show(visit) {
    const { credentials } = await visit.call(useCases.listCredentials);
    const { name, email, credential } = await visit.call(useCases.getAccount);
    const { whyNot } = await visit.call(useCases.previewAccountDeletion);
    return (
      <AccountLayout title="Your account" lead={email} at={to.account}>
        <div class="columns">
          <Card title="Password">
            <Form action="/account/password">
              <Whose email={email} />
              <PasswordField label="Current password" />
              <NewPasswordField name="newPassword" label="New password" />
              <Checkbox
                name="revokeTokens"
                label="Revoke my API tokens too"
                hint="Do so if someone else may have used your account. Other browsers are signed out either way."
              />
              <Button>Change password</Button>
            </Form>
          </Card>
          <Card title="Name">
            <Form action="/account/name">
              <NameField value={name} />
              <Button look="plain">Save name</Button>
            </Form>
          </Card>
        </div>
        <Section title="Where you are signed in">
          <SignIns credentials={credentials} own={credential.id} />
        </Section>
        <Section title="Deleting your account">
          <p>
            Your teams' runs and results stay, under the teams' names. So do your name in audit logs, and the record of
            any data agreement that you accepted.
          </p>
          {whyNot ? (
            <p class="quiet">You cannot delete it yet. {whyNot}</p>
          ) : (
            <Confirm action="/account/delete" label="Delete my account" confirm="Delete it for good">
              <p>You leave every team and task, and your tokens stop working. This cannot be undone.</p>
              <PasswordField label="Your password" />
            </Confirm>
          )}
        </Section>
      </AccountLayout>
    );
  },
});

export const renameAccountForm = form({
  path: "/account/name",
  guard: useCases.renameAccount,
  from: accountPage,
  async submit(visit) {
    await visit.call(useCases.renameAccount);
    return redirect(to.account, "Your name is saved.");
  },
});

export const changePasswordForm = form({
  path: "/account/password",
  guard: useCases.changePassword,
  from: accountPage,
  async submit(visit) {
    const { email } = await visit.call(useCases.changePassword, visit.fields);
    const message = "Your password is changed, and your other browsers are signed out.";
    return enter(visit, { email, password: visit.typed.newPassword }, message, to.account);
  },
});

export const endSignInForm = form({
  path: "/account/sign-ins/:id/end",
  guard: useCases.revokeCredential,
  from: accountPage,
  async submit(visit) {
    await visit.call(useCases.revokeCredential);
    return redirect(to.account, "That browser is signed out.");
  },
});

export const deleteAccountForm = form({
  path: "/account/delete",
  guard: useCases.deleteAccount,
  from: accountPage,
  async submit(visit) {
    await visit.call(useCases.deleteAccount, visit.fields);
    visit.signOut();
    return redirect("/", "Your account is deleted.");
  },
});
