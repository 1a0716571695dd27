import type { ComponentChildren, VNode } from "preact";
import { to } from "../addresses.ts";
import { Deadline, LinkButton } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import type { TaskView } from "../views.ts";
import { boardsOf, deadlineOf, takesRuns } from "./boards.ts";

interface Step {
  title: string;
  text?: ComponentChildren;
  /** The first is the one to press. */
  links: [label: string, href: string][];
}

function stepOfTeam(task: TaskView, team: NonNullable<TaskView["you"]["team"]>): Step | undefined {
  const { slug, phases } = task;
  const toTeam: Step["links"] = [["Your team", to.team(slug)]];
  if (team.status === "waiting") {
    const text = "The data and the upload form open to you once the organizers have admitted it.";
    return { title: `${team.name} is waiting for approval`, text, links: toTeam };
  }
  if (team.status !== "admitted") return { title: `${team.name} was ${team.status}`, text: team.reason, links: toTeam };
  if (team.mustAgree) {
    const links: Step["links"] = [["Read the agreement", to.team(slug)]];
    return {
      title: "Accept the data agreement",
      text: "Your team can download once it has accepted this version.",
      links,
    };
  }
  const data: Step["links"][number] = ["Get the data", to.data(slug)];
  const [only, ...others] = boardsOf(task).filter(({ phase }) => phase.stage === "open");
  if (only) {
    const text = "Run your system on the texts and upload its predictions. Checking a file first costs no slot.";
    return {
      title: "Upload your runs",
      text,
      links: [["Upload a run", others.length > 0 ? to.runs(slug) : to.upload(only.place)], data],
    };
  }
  if (phases.some(({ stage }) => stage === "held")) {
    return {
      title: "Build your system",
      text: "Runs are taken once an earlier phase has released its gold.",
      links: [data],
    };
  }
  if (!phases.some(({ stage }) => stage === "upcoming")) return undefined;
  return {
    title: "Build your system",
    text: "The texts are released, and runs are taken, once a phase opens.",
    links: [data],
  };
}

function stepOfNewcomer({ slug, registration, you }: TaskView, signedIn: boolean): Step {
  if (you.whyNotRegister) return { title: "You have left this task", text: you.whyNotRegister, links: [] };
  const approval = registration === "approval" ? " The organizers approve each team." : "";
  const register = to.register(slug);
  if (signedIn) {
    const text = `A team may be one person. To join a team that exists, ask a member for an invitation.${approval}`;
    return { title: "Register a team to take part", text, links: [["Register a team", register]] };
  }
  return {
    title: "Take part",
    text: `Make an account and register a team. Then download the data and upload your system's predictions.${approval}`,
    links: [
      ["Sign up to take part", to.signUp(register)],
      ["Sign in", to.signIn(to.task(slug))],
    ],
  };
}

function stepOf(task: TaskView, signedIn: boolean): Step {
  const { slug, phases, you } = task;
  if (you.organizer) return { title: "You organize this task", links: [["Manage it", to.manage(slug)]] };
  const isRunning = phases.some(({ stage }) => ["upcoming", "held", "open"].includes(stage));
  const step = you.team ? stepOfTeam(task, you.team) : isRunning ? stepOfNewcomer(task, signedIn) : undefined;
  const results: Step["links"] = boardsOf(task).some((board) => board.scoresVisible)
    ? [["See the results", to.leaderboards(slug)]]
    : [];
  if (step) return { ...step, links: [...step.links, ...results] };
  const late = phases.some(takesRuns) ? " Late runs are still scored." : "";
  const mine: Step["links"] = you.team
    ? [["Your runs", to.runs(slug)]]
    : you.whyNotRegister
      ? []
      : [["Register for the data", to.register(slug)]];
  return results.length > 0
    ? { title: "The results are out", text: `This task has closed.${late}`, links: [...results, ...mine] }
    : { title: "This task has closed", text: `The organizers have yet to publish the results.${late}`, links: mine };
}

/** What this person should do now, and by when. */
export function NextStep({ task }: { task: TaskView }): VNode {
  const { title, text, links } = stepOf(task, useVisit().actor !== undefined);
  const [next] = task.phases
    .flatMap((phase) => {
      const at = phase.stage === "upcoming" ? phase.opens : deadlineOf(phase);
      return at ? { phase, at } : [];
    })
    .sort((a, b) => +a.at - +b.at);
  return (
    <div class="card next-step">
      <div class="stack">
        <div>
          <h2>{title}</h2>
          {text && <p class="lead">{text}</p>}
        </div>
        <div class="row">
          {links.map(([label, href], index) => (
            <LinkButton href={href} look={index === 0 ? "primary" : "plain"}>
              {label}
            </LinkButton>
          ))}
        </div>
      </div>
      {next && (
        <p class="next-moment">
          <span class="quiet">
            {next.phase.stage === "open" ? "Deadline" : "Opens"}
            {task.phases.length > 1 && `: ${next.phase.title}`}
          </span>
          <Deadline at={next.at} />
        </p>
      )}
    </div>
  );
}
