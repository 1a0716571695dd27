import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { form, redirect } from "../framework/page.ts";

export const resumeForm = form({
  path: "/admin/resume",
  guard: useCases.resumeSite,
  async submit(visit) {
    await visit.call(useCases.resumeSite);
    return redirect(to.administration, "The site sends mail and follows its schedules again.");
  },
});
