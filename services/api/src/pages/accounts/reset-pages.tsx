import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Button, Form, Layout, LinkButton } from "../components/index.ts";
import { form, page, Redirect } from "../framework/page.ts";
import { carryingNext, EmailField, enter, NewPasswordField, nextOf, readLink, Whose } from "./entering.tsx";

export const forgotPasswordPage = page({
  path: "/forgot-password",
  guard: "anyone",
  show: (visit) => (
    <Layout title="Forgot your password?" narrow>
      {visit.sendsMail ? (
        <Form action={carryingNext(visit, "/forgot-password")} id="forgot">
          <EmailField />
          <Button>Mail me a link</Button>
        </Form>
      ) : (
        <>
          <p>
            This site sends no mail. Its administrator can give you a link with which to choose a new password. If you
            do not know who that is, ask your task's organizers.
          </p>
          <LinkButton href={to.signIn(nextOf(visit))}>Back to signing in</LinkButton>
        </>
      )}
    </Layout>
  ),
});

export const forgotPasswordForm = form({
  path: forgotPasswordPage.path,
  guard: useCases.requestPasswordLink,
  from: forgotPasswordPage,
  async submit(visit) {
    await visit.call(useCases.requestPasswordLink, { ...visit.fields, next: nextOf(visit) });
    return (
      <Layout title="Look in your mail" narrow>
        <p>
          If <strong>{String(visit.typed.email)}</strong> has an account here, a link is on its way to it. It works
          once, within an hour.
        </p>
        <p class="quiet">Nothing after a few minutes? Look among your spam, or try another address of yours.</p>
      </Layout>
    );
  },
});

export const resetPage = page({
  path: "/reset/:secret",
  guard: useCases.getLink,
  async show(visit) {
    const link = await readLink(visit, "reset", "/forgot-password");
    if (link instanceof Redirect) return link;
    const { email } = link;
    return (
      <Layout title="Choose a new password" lead={email} narrow>
        <Form action={carryingNext(visit, `/reset/${visit.params.secret}`)} id="reset">
          <Whose email={email} />
          <NewPasswordField label="New password" />
          <p>Your other browsers will be signed out, and your API tokens revoked.</p>
          <Button>Save and sign in</Button>
        </Form>
      </Layout>
    );
  },
});

export const resetForm = form({
  path: resetPage.path,
  guard: useCases.resetPassword,
  from: resetPage,
  async submit(visit) {
    const { email } = await visit.call(useCases.resetPassword, visit.fields);
    return enter(visit, { email, password: visit.typed.password }, "Your new password is saved.");
  },
});
