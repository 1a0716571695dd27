import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Button, Form, Layout } from "../components/index.ts";
import { form, page, Redirect, redirect } from "../framework/page.ts";
import {
  carryingNext,
  EmailField,
  enter,
  NameField,
  NewPasswordField,
  nextOf,
  PasswordField,
  readLink,
  Whose,
} from "./entering.tsx";

export const signUpPage = page({
  path: "/sign-up",
  guard: "anyone",
  show(visit) {
    if (visit.actor && !visit.refused) return redirect(nextOf(visit));
    const lead = (
      <>
        Have one already? <a href={to.signIn(nextOf(visit))}>Sign in</a>.
      </>
    );
    return (
      <Layout title="Create an account" lead={lead} narrow>
        <Form action={carryingNext(visit, "/sign-up")} id="sign-up">
          <NameField />
          <EmailField />
          <NewPasswordField />
          <Button>Sign up</Button>
        </Form>
        <p class="quiet">
          Your name and address are seen by your team, the organizers of tasks that you join, and the site's
          administrators.
        </p>
      </Layout>
    );
  },
});

export const signUpForm = form({
  path: "/sign-up",
  guard: useCases.createAccount,
  from: signUpPage,
  async submit(visit) {
    const { email, mustConfirm } = await visit.call(useCases.createAccount, { ...visit.fields, next: nextOf(visit) });
    if (!mustConfirm) return enter(visit, { email, password: visit.typed.password }, "Your account is ready.");
    return (
      <Layout title="Look in your mail" narrow>
        <p>
          A mail is on its way to <strong>{email}</strong>. Open the link in it to go on.
        </p>
        <p class="quiet">
          Nothing after a few minutes? Look among your spam, or <a href={to.signUp(nextOf(visit))}>sign up again</a>.
        </p>
      </Layout>
    );
  },
});

export const confirmPage = page({
  path: "/confirm/:secret",
  guard: useCases.getLink,
  async show(visit) {
    const link = await readLink(visit, "confirm", "/sign-in");
    if (link instanceof Redirect) return link;
    const { email } = link;
    return (
      <Layout title="Confirm your address" lead={email} narrow>
        <Form action={carryingNext(visit, `/confirm/${visit.params.secret}`)} id="confirm">
          <Whose email={email} />
          <PasswordField label="The password that you chose" />
          <Button>Confirm and sign in</Button>
        </Form>
        <p class="quiet">
          It shows that you are the one who signed up. If you have forgotten it,{" "}
          <a href={to.signUp(nextOf(visit))}>sign up again</a>.
        </p>
      </Layout>
    );
  },
});

export const confirmForm = form({
  path: confirmPage.path,
  guard: useCases.confirmAccount,
  from: confirmPage,
  async submit(visit) {
    const { email } = await visit.call(useCases.confirmAccount, visit.fields);
    return enter(visit, { email, password: visit.typed.password }, "Your account is ready.");
  },
});
