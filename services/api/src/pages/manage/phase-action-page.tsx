import { momentNames, notFound, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { Button, Card, counted, Facts, Form, LinkButton, Notice, Worded } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { boardTitle, phaseTitle } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";
import { MOMENTS, type MomentName } from "./phase-wording.ts";

type Preview = View<"previewPhaseAction">;

const ACTIONS = {
  opens: useCases.openPhase,
  closes: useCases.closePhase,
  publishes: useCases.publishPhase,
  releasesGold: useCases.releaseGold,
};

const SIGHTS: Record<Preview["reveals"][number]["what"], string> = {
  texts: "the texts",
  mentions: "the given mentions, which come from the gold",
  "own-scores": "the scores of their own runs, as they arrive",
  scores: "the leaderboard, with every team's name, runs, scores and ranks",
  gold: "the gold as you gave it, and the errors of their own runs",
};

function momentAsked({ params }: Visit): MomentName {
  const name = momentNames.find((known) => MOMENTS[known].action === params.action);
  if (!name) throw notFound("page at this address");
  return name;
}

function Sights({
  task,
  reveals,
  otherwise,
}: {
  task: TaskView;
  reveals: Preview["reveals"];
  otherwise: string;
}): VNode {
  if (reveals.length === 0) return <>{otherwise}</>;
  return (
    <ul class="bare">
      {[...new Set(reveals.map(({ what }) => what))].map((what) => (
        <li>
          <strong>Will see {SIGHTS[what]}.</strong>
          <br />
          <span class="quiet">
            In {reveals.flatMap((sight) => (sight.what === what ? `“${boardTitle(task, sight)}”` : [])).join(", ")}
          </span>
        </li>
      ))}
    </ul>
  );
}

function WhoSeesWhat({ task, preview }: { task: TaskView; preview: Preview }): VNode {
  const { reveals, admittedTeams } = preview;
  const [ofAnyone, ofTeams] = [
    reveals.filter(({ who }) => who === "anyone"),
    reveals.filter(({ who }) => who !== "anyone"),
  ];
  if (reveals.length === 0) return <p>Nobody will see anything that they cannot see now.</p>;
  const nothing = "Nothing that they cannot see now.";
  const teams =
    admittedTeams > 0
      ? `${counted(admittedTeams, "admitted team")}, and any admitted later`
      : "Any team that is admitted";
  return (
    <Card title="Who will then see what">
      <Facts
        facts={[
          ["Anyone on the web", <Sights task={task} reveals={ofAnyone} otherwise={nothing} />],
          [teams, <Sights task={task} reveals={ofTeams} otherwise={ofAnyone.length > 0 ? "The same." : nothing} />],
        ]}
      />
    </Card>
  );
}

export const phaseActionPage = page({
  path: "/tasks/:task/manage/phases/:phase/:action",
  guard: useCases.previewPhaseAction,
  async show(visit) {
    const name = momentAsked(visit);
    const { action, button, asking } = MOMENTS[name];
    const preview = await visit.call(useCases.previewPhaseAction, {});
    const task = await readTask(visit);
    const { phase = "" } = visit.params;
    const final = name !== "closes" || preview.reveals.length > 0;
    const back = (
      <LinkButton href={managing(visit, "/phases")}>{preview.refusal ? "Back to the phases" : "Not now"}</LinkButton>
    );
    return (
      <ManageLayout task={task} part="phases" title={`${asking} “${phaseTitle(task, phase)}”?`}>
        {preview.refusal ? (
          <>
            {!visit.refused && (
              <Notice tone="warning" title="This cannot be done now">
                <p>
                  <Worded text={preview.refusal.message} />
                </p>
              </Notice>
            )}
            <div>{back}</div>
          </>
        ) : (
          <Form action={managing(visit, `/phases/${phase}/${action}`)}>
            {final && <Notice tone="warning" title="This cannot be undone" />}
            <WhoSeesWhat task={task} preview={preview} />
            <ul>
              {preview.alsoHappens.map((moment) => (
                <li>
                  <strong>{MOMENTS[moment].label} at once too</strong>, since the time set for that has passed.
                </li>
              ))}
              {preview.notes.map((note) => (
                <li>{note}</li>
              ))}
            </ul>
            <div class="row">
              <Button look={final ? "danger" : "primary"}>{button} now</Button>
              {back}
            </div>
          </Form>
        )}
      </ManageLayout>
    );
  },
});

export const phaseActionForm = form({
  path: phaseActionPage.path,
  guard: useCases.openPhase,
  from: phaseActionPage,
  async submit(visit) {
    const name = momentAsked(visit);
    const { phase } = await visit.call(ACTIONS[name], {});
    return redirect(managing(visit, "/phases"), `${phaseTitle(await readTask(visit), phase)} ${MOMENTS[name].done}.`);
  },
});
