import { useCases } from "@goldrun/platform";
import { Button, Form, Layout } from "../components/index.ts";
import { form, page } from "../framework/page.ts";
import { EmailField, enter, NameField, NewPasswordField } from "./entering.tsx";

export const setUpPage = page({
  path: "/set-up/:secret",
  guard: useCases.getLink,
  async show(visit) {
    await visit.call(useCases.getLink, { purpose: "set-up" });
    const lead = "Make the first account. It administers the site, and can create tasks.";
    return (
      <Layout title="Set up this site" lead={lead} narrow>
        <Form action={`/set-up/${visit.params.secret}`} id="set-up">
          <NameField />
          <EmailField />
          <NewPasswordField />
          <Button>Become the administrator</Button>
        </Form>
      </Layout>
    );
  },
});

export const setUpForm = form({
  path: setUpPage.path,
  guard: useCases.setUpSite,
  from: setUpPage,
  async submit(visit) {
    const { email } = await visit.call(useCases.setUpSite, visit.fields);
    return enter(
      visit,
      { email, password: visit.typed.password },
      "The site is set up, and you are its administrator.",
    );
  },
});
