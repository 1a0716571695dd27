import { invalid, momentNames, notFound, useCases } from "@goldrun/platform";
import type { PhaseRules } from "@goldrun/platform/offline";
import { Confirm, Field } from "../components/index.ts";
import { form, type Outcome, page } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { ManageLayout, managing, readTask } from "../manage/manage-layout.tsx";
import { Warnings } from "./findings.tsx";
import { editedMoment } from "./moment-field.tsx";
import { AlreadyOut, DataFields, RuleFields, ScheduleFields } from "./phase-fields.tsx";
import { EditForm, readSetup } from "./setup-layout.tsx";
import { NAME_HINT, TaskEdit } from "./task-edit.ts";

async function showPhase(visit: Visit): Promise<Outcome> {
  const { source, task } = await readSetup(visit);
  const { phase: name } = visit.params;
  const phase = task.phases.find((known) => known.name === name);
  if (name !== undefined && !phase) throw notFound(`phase "${name}" in this task`);
  const rules = phase && source.document.phases[phase.name];
  const { findings, fixedBoards } = await visit.call(useCases.getTaskFindings, {});
  const here = phase ? `/phases/${phase.name}` : "/new-phase";
  return (
    <ManageLayout task={task} part="phases" title={phase ? `Edit ${phase.title}` : "Add a phase"}>
      {phase && <Warnings findings={findings} under={["phases", phase.name]} />}
      <EditForm source={source} action={here} upload>
        {!phase && <Field name="name" label="Name" hint={NAME_HINT} placeholder="practice" maxLength={60} />}
        <Field name="title" label="Title" value={rules?.title} maxLength={200} optional />
        <ScheduleFields phase={phase} rules={rules} />
        <RuleFields rules={rules} />
        <DataFields source={source} task={task} rules={rules} />
        {phase && <AlreadyOut phase={phase} />}
      </EditForm>
      {phase && !fixedBoards.some((board) => board.phase === name) && (
        <Confirm
          action={managing(visit, `${here}/remove`)}
          values={{ basedOn: source.version }}
          label="Remove this phase"
          confirm="Remove it"
        >
          <p>Its dates, rules and gold go. It has not opened, so it holds no team's run.</p>
        </Confirm>
      )}
    </ManageLayout>
  );
}

/** One value for the phase, unless some sub-task has its own. */
function editedForEach(
  edit: TaskEdit,
  phase: string,
  key: "texts" | "documents",
  subtasks: string[],
): PhaseRules["texts"] {
  const shared = edit.file(key, ["phases", phase, key]);
  if (!subtasks.some((name) => edit.text(`${key}:${name}`))) return shared;
  const each = subtasks.map((name) => [name, edit.file(`${key}:${name}`, ["phases", phase, key, name]) ?? shared]);
  return Object.fromEntries(each.filter(([, path]) => path));
}

async function savePhase(visit: Visit): Promise<Outcome> {
  const edit = await TaskEdit.begin(visit);
  const name = edit.nameIn("phases", visit.params.phase);
  const before = edit.document.phases[name];
  const at = (...key: string[]): string[] => ["phases", name, ...key];
  const golds = Object.keys(edit.document.subtasks).map((subtask) => [
    subtask,
    edit.file(`gold:${subtask}`, at("gold", subtask)),
  ]);
  const gold = Object.fromEntries(golds.filter(([, path]) => path));
  if (Object.keys(gold).length === 0)
    throw invalid(`gold:${golds[0]?.[0] ?? ""}`, "Give at least one sub-task's gold.");
  // Then a later closing time that has itself passed only makes late runs on-time.
  const hasClosed = (await readTask(visit)).phases.some((phase) => phase.name === name && phase.stage === "closed");
  // A moment that has passed has no field.
  const moments = momentNames.map((moment) => [
    moment,
    visit.typed[`${moment}:day`] === undefined
      ? before?.[moment]
      : editedMoment(
          edit,
          moment,
          at(moment),
          before?.[moment],
          moment === "closes" && hasClosed
            ? undefined
            : "To do this now, use the phase's button, which first says who will see what.",
        ),
  ]);
  edit.document.phases[name] = {
    title: edit.text("title", at("title")),
    ...Object.fromEntries(moments),
    scores: edit.text("scores", at("scores")),
    runs: edit.number("runs", at("runs")),
    runsPerDay: edit.number("runsPerDay", at("runsPerDay")),
    counts: edit.text("counts", at("counts")),
    lateRuns: edit.number("lateRuns", at("lateRuns")),
    official: edit.text("official", at("official")) !== undefined,
    texts: editedForEach(edit, name, "texts", Object.keys(gold)),
    documents: editedForEach(edit, name, "documents", Object.keys(gold)),
    gold,
  };
  return edit.save("/phases");
}

export const phaseEditPage = page({
  path: "/tasks/:task/manage/phases/:phase",
  guard: useCases.getTaskSource,
  show: showPhase,
});
export const newPhasePage = page({ ...phaseEditPage, path: "/tasks/:task/manage/new-phase" });
export const phaseEditForm = form({
  path: phaseEditPage.path,
  guard: useCases.applyTask,
  from: phaseEditPage,
  severalFiles: true,
  submit: savePhase,
});
export const newPhaseForm = form({ ...phaseEditForm, path: newPhasePage.path });

export const phaseRemovalForm = form({
  path: `${phaseEditPage.path}/remove`,
  guard: useCases.applyTask,
  from: phaseEditPage,
  async submit(visit) {
    const edit = await TaskEdit.begin(visit);
    delete edit.document.phases[edit.nameIn("phases", visit.params.phase)];
    return edit.save("/phases", "The phase was removed.");
  },
});
