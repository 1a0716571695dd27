import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Button, Form, Layout } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { carryingNext, EmailField, enter, nextOf, PasswordField } from "./entering.tsx";

export const signInPage = page({
  path: "/sign-in",
  guard: "anyone",
  show(visit) {
    if (visit.actor && !visit.refused) return redirect(nextOf(visit));
    const lead = (
      <>
        New here? <a href={to.signUp(nextOf(visit))}>Create an account</a>.
      </>
    );
    return (
      <Layout title="Sign in" lead={lead} narrow>
        <Form action={carryingNext(visit, "/sign-in")} id="sign-in">
          <EmailField />
          <PasswordField />
          <div class="row spread">
            <Button>Sign in</Button>
            <a href={carryingNext(visit, "/forgot-password")}>Forgot your password?</a>
          </div>
        </Form>
      </Layout>
    );
  },
});

export const signInForm = form({
  path: "/sign-in",
  guard: useCases.signIn,
  from: signInPage,
  submit: (visit) => enter(visit, { email: visit.typed.email, password: visit.typed.password }),
});

export const signOutForm = form({
  path: to.signOut,
  guard: "anyone",
  async submit(visit) {
    // A sign-in that has ended elsewhere still leaves a cookie to clear.
    if (visit.actor) await visit.call(useCases.signOut);
    visit.signOut();
    return redirect("/", "You are signed out.");
  },
});
