import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  ActionButton,
  Button,
  Card,
  Checkbox,
  Confirm,
  counted,
  Field,
  Form,
  Layout,
  LinkButton,
  LinkToCopy,
  Notice,
  Pager,
  Section,
  TableView,
  Time,
  timeCell,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import type { View } from "../views.ts";

const addressOf = (id = "", rest = ""): string => `${to.administration}/accounts/${encodeURIComponent(id)}${rest}`;
const back = <a href={to.administration}>← Administration</a>;

function Outbox({ setUp, pausedAt, waiting, fault }: View<"getOutbox">): VNode {
  const held = `${counted(waiting, "mail")} waiting`;
  if (!setUp) {
    return (
      <Notice title="This site sends no mail">
        People pass invitations on as links, and you give a password link to whoever forgets theirs. To send mail, set{" "}
        <code>SMTP_URL</code> and <code>GOLDRUN_PUBLIC_URL</code>.
      </Notice>
    );
  }
  if (pausedAt) return <p class="quiet">Mail is held until the site is resumed, with {held}.</p>;
  return fault ? (
    <Notice tone="warning" title={`Some mail is not getting out: ${held}`}>
      It is kept, and tried again. The last try ended with: <code>{fault}</code>
    </Notice>
  ) : (
    <p class="quiet">Mail is set up, with {held}.</p>
  );
}

function Accounts({ accounts }: View<"listAccounts">): VNode {
  const rows = accounts.map(({ id, name, email, administrator, mayCreateTasks, createdAt }) => {
    const rights = administrator ? "Administrator" : mayCreateTasks ? "May create tasks" : "";
    return { cells: [{ value: email, href: addressOf(id) }, name, rights, timeCell(createdAt)] };
  });
  const columns = [
    { header: "Address", namesRow: true },
    ...["Name", "Rights", "Signed up"].map((header) => ({ header })),
  ];
  return <TableView table={{ caption: "Accounts", columns, rows, empty: "No account matches." }} hideCaption />;
}

export const administrationPage = page({
  path: to.administration,
  guard: useCases.listAccounts,
  async show(visit) {
    const search = visit.query.search?.trim();
    const listed = await visit.call(useCases.listAccounts, { search, cursor: visit.query.cursor });
    const actions = <LinkButton href={`${to.administration}/audit`}>Audit log</LinkButton>;
    return (
      <Layout title="Administration" actions={actions}>
        <Outbox {...(await visit.call(useCases.getOutbox))} />
        <Section title="Accounts">
          <p>Open an account to let it create tasks, or to give its owner a password link.</p>
          <form method="get" action={to.administration} class="form">
            <Field name="search" label="Part of a name or an address" value={search} optional />
            <Button look="plain">Search</Button>
          </form>
          <Accounts {...listed} />
          <Pager path={to.administration} next={listed.nextCursor} more="More accounts" />
        </Section>
      </Layout>
    );
  },
});

export const administeredAccountPage = page({
  path: `${to.administration}/accounts/:account`,
  guard: useCases.lookUpAccount,
  async show(visit) {
    const { id, name, email, administrator, mayCreateTasks } = await visit.call(useCases.lookUpAccount);
    return (
      <Layout title={name} lead={email} above={back} narrow>
        <Card title="Rights">
          <Form action={addressOf(id, "/rights")}>
            <Checkbox name="mayCreateTasks" label="May create tasks" checked={mayCreateTasks} />
            <Checkbox
              name="administrator"
              label="Is an administrator"
              hint="An administrator can create tasks, and can get into any account with a password link."
              checked={administrator}
            />
            <Button>Save rights</Button>
          </Form>
        </Card>
        <Card title="A forgotten password">
          <p>Whoever has the link can take over this account, so be sure who is asking.</p>
          <ActionButton action={addressOf(id, "/password-link")}>Make a password link</ActionButton>
        </Card>
        <Card title="A lost laptop or a leaked token">
          <Confirm action={addressOf(id, "/end-access")} label="Sign out everywhere" confirm="End them all">
            <p>Every sign-in of this account ends and every API token is revoked. Its password still works.</p>
          </Confirm>
        </Card>
      </Layout>
    );
  },
});

export const setRightsForm = form({
  path: `${administeredAccountPage.path}/rights`,
  guard: useCases.setRights,
  from: administeredAccountPage,
  async submit(visit) {
    const unticked = { mayCreateTasks: false, administrator: false };
    const { id, administrator } = await visit.call(useCases.setRights, { ...unticked, ...visit.fields });
    const resigned = id === visit.actor?.accountId && !administrator;
    return redirect(resigned ? "/" : addressOf(id), "The rights are saved.");
  },
});

export const passwordLinkForm = form({
  path: `${administeredAccountPage.path}/password-link`,
  guard: useCases.issuePasswordLink,
  from: administeredAccountPage,
  async submit(visit) {
    const { email, link, expiresAt } = await visit.call(useCases.issuePasswordLink);
    return (
      <Layout title="A password link" lead={email} above={back}>
        <p>
          Pass it on now: it is shown only this once. It works once, until <Time at={expiresAt} />.
        </p>
        <LinkToCopy link={link} />
      </Layout>
    );
  },
});

export const endAccessForm = form({
  path: `${administeredAccountPage.path}/end-access`,
  guard: useCases.endAccess,
  from: administeredAccountPage,
  async submit(visit) {
    await visit.call(useCases.endAccess);
    return redirect(addressOf(visit.params.account), "Its sign-ins are ended, and its tokens revoked.");
  },
});
