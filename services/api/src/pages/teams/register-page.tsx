import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Button, Form, TaskLayout } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { AgreementFields, TeamFields } from "./team-parts.tsx";

export const registerPage = page({
  path: "/tasks/:task/register",
  guard: useCases.getAccount,
  async show(visit) {
    await visit.call(useCases.getAccount);
    const task = await visit.call(useCases.getTask);
    if (task.you.team) return redirect(to.task(task.slug), `You are on the team ${task.you.team.name}.`, "info");
    if (task.you.organizer) return redirect(to.task(task.slug), "An organizer cannot be on a team.", "info");
    if (task.you.whyNotRegister) return redirect(to.task(task.slug), task.you.whyNotRegister, "info");
    const lead = "A team can be one person. To join one that is registered already, ask a member for an invitation.";
    return (
      <TaskLayout task={task} title="Register a team" lead={lead}>
        <Form action={to.register(task.slug)}>
          <TeamFields task={task} />
          {task.agreement && <AgreementFields name="agreement" agreement={task.agreement} />}
          {task.registration === "approval" && <p>The organizers approve each team before it can start.</p>}
          <Button>Register the team</Button>
        </Form>
      </TaskLayout>
    );
  },
});

export const registerForm = form({
  path: registerPage.path,
  guard: useCases.registerTeam,
  from: registerPage,
  async submit(visit) {
    const { name } = await visit.call(useCases.registerTeam, visit.fields);
    return redirect(to.task(visit.params.task ?? ""), `${name} is registered.`);
  },
});
