import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  ActionButton,
  Button,
  Checkbox,
  Code,
  elementCell,
  Field,
  Form,
  LinkButton,
  Notice,
  Section,
  Select,
  TableView,
  timeCell,
  Unseen,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import type { View } from "../views.ts";
import { AccountLayout } from "./account-layout.tsx";

const LIFETIMES = [
  { value: "7", label: "In a week" },
  { value: "30", label: "In 30 days" },
  { value: "180", label: "In six months" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

function Tokens({ credentials }: View<"listCredentials">): VNode {
  const rows = credentials
    .filter(({ kind }) => kind === "token")
    .map(({ id, name, task, onlySubmitting, usedAt, expiresAt }) => {
      const limits = [task && `only ${task}`, onlySubmitting && "only submitting"].filter(Boolean).join(", ") || "none";
      const revoke = (
        <ActionButton action={`${to.tokens}/${id}/revoke`} small>
          Revoke<Unseen>{name}</Unseen>
        </ActionButton>
      );
      return { cells: [name, elementCell(revoke), limits, timeCell(usedAt), timeCell(expiresAt)] };
    });
  const columns = [
    { header: "Name", namesRow: true },
    ...["", "Limits", "Last used, to the hour", "Expires"].map((header) => ({ header })),
  ];
  return <TableView table={{ caption: "Your API tokens", columns, rows, empty: "You have no tokens." }} hideCaption />;
}

export const tokensPage = page({
  path: to.tokens,
  guard: useCases.listCredentials,
  async show(visit) {
    const { credentials } = await visit.call(useCases.listCredentials);
    const { tasks } = await visit.call(useCases.listTasks);
    const own = tasks.filter((task) => task.role).map(({ slug, title }) => ({ value: slug, label: title }));
    const lead = "A token lets a script, or the goldrun command, act as you.";
    return (
      <AccountLayout title="API tokens" lead={lead} at={to.tokens}>
        <Tokens credentials={credentials} />
        <Section title="Make a token">
          <Form action={to.tokens}>
            <Field name="name" label="Name" hint="Where you will use it, such as “lab server”." maxLength={100} />
            <Select name="task" label="Limit it to one task" options={own} blank="Any task" optional />
            <Checkbox
              name="onlySubmitting"
              label="Limit it to submitting"
              hint="It can download data and send, check and withdraw runs, but not manage an account, a team or a task."
            />
            <Select name="expiresInDays" label="Expires" options={LIFETIMES} value="180" optional />
            <Button>Make the token</Button>
          </Form>
        </Section>
      </AccountLayout>
    );
  },
});

export const createTokenForm = form({
  path: to.tokens,
  guard: useCases.getAccount,
  from: tokensPage,
  async submit(visit) {
    await visit.call(useCases.getAccount);
    const { token } = await visit.call(useCases.createToken, visit.fields);
    return (
      <AccountLayout title="Your new token" at={to.tokens}>
        <Notice tone="warning">Copy it now: it is shown only this once. Keep it as you would a password.</Notice>
        <Code>{token}</Code>
        <p>The goldrun command, and the examples on this site, read it from the environment:</p>
        <Code>{`export GOLDRUN_TOKEN=${token}`}</Code>
        <LinkButton href={to.tokens}>Back to your tokens</LinkButton>
      </AccountLayout>
    );
  },
});

export const revokeTokenForm = form({
  path: `${to.tokens}/:id/revoke`,
  guard: useCases.revokeCredential,
  from: tokensPage,
  async submit(visit) {
    await visit.call(useCases.revokeCredential);
    return redirect(to.tokens, "The token is revoked.");
  },
});
