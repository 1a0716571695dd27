import { baselineNames, baselines, notFound, useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { FieldGroup, useField } from "../components/field-state.tsx";
import { Checkbox, Confirm, Field } from "../components/index.ts";
import { form, type Outcome, page } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { managing } from "../manage/manage-layout.tsx";
import { Warnings } from "./findings.tsx";
import { editedMoment } from "./moment-field.tsx";
import { editedScore, ScoreFields } from "./score-fields.tsx";
import { EditForm, readSetup, SetupLayout } from "./setup-layout.tsx";
import { NAME_HINT, TaskEdit } from "./task-edit.ts";
import { editedTraining, TrainingFields } from "./training-fields.tsx";

function BaselineChoices({ chosen }: { chosen: string[] }): VNode {
  const hint = "They are built from what teams get, and appear on each leaderboard.";
  const field = useField({ name: "baselines", label: "Built-in baselines", hint, optional: true });
  return (
    <FieldGroup field={field}>
      {baselineNames.map((name) => {
        const label = (
          <>
            <code>{name}</code> <span class="hint">{baselines[name].summary}</span>
          </>
        );
        return <Checkbox name={`baselines:${name}`} label={label} checked={chosen.includes(name)} />;
      })}
    </FieldGroup>
  );
}

async function showSubtask(visit: Visit): Promise<Outcome> {
  const { source, task } = await readSetup(visit);
  const { subtask: name } = visit.params;
  if (name !== undefined && !Object.hasOwn(source.document.subtasks, name))
    throw notFound(`sub-task "${name}" in this task`);
  const rules = name === undefined ? undefined : source.document.subtasks[name];
  const { findings, fixedBoards } = await visit.call(useCases.getTaskFindings, {});
  const here = name ? `/setup/subtasks/${name}` : "/setup/new-subtask";
  return (
    <SetupLayout task={task} page="subtasks" title={rules?.title ?? name ?? "Add a sub-task"}>
      {name && <Warnings findings={findings} under={["subtasks", name]} />}
      <EditForm source={source} action={here} upload>
        {!name && <Field name="name" label="Name" hint={NAME_HINT} placeholder="entities" maxLength={60} />}
        <Field name="title" label="Title" value={rules?.title} maxLength={200} optional />
        <ScoreFields score={rules?.score} />
        <TrainingFields source={source} rules={rules} />
        <BaselineChoices chosen={rules?.baselines ?? []} />
      </EditForm>
      {name && !fixedBoards.some(({ subtask }) => subtask === name) && (
        <Confirm
          action={managing(visit, `${here}/remove`)}
          values={{ basedOn: source.version }}
          label="Remove this sub-task"
          confirm="Remove it"
        >
          <p>Its settings go, with its gold in every phase, and any phase that has no other gold.</p>
        </Confirm>
      )}
    </SetupLayout>
  );
}

async function saveSubtask(visit: Visit): Promise<Outcome> {
  const edit = await TaskEdit.begin(visit);
  const name = edit.nameIn("subtasks", visit.params.subtask);
  const before = edit.document.subtasks[name];
  const at = (key: string): string[] => ["subtasks", name, key];
  edit.text("baselines", at("baselines"));
  edit.document.subtasks[name] = {
    title: edit.text("title", at("title")),
    score: editedScore(edit, at("score"), before?.score),
    train: editedTraining(edit, name, before),
    trainTexts: edit.file("trainTexts", at("trainTexts")),
    from: editedMoment(edit, "from", at("from"), before?.from, "To release the data now, leave this blank."),
    codes: edit.file("codes", at("codes")),
    geonames: edit.file("geonames", at("geonames")),
    baselines: [...new Set([...(before?.baselines ?? []), ...baselineNames])].filter((known) =>
      edit.text(`baselines:${known}`),
    ),
  };
  return before
    ? edit.save(`/setup/subtasks/${name}`)
    : edit.save("/phases", "Added. To take runs, it needs gold in a phase.");
}

export const subtaskPage = page({
  path: "/tasks/:task/manage/setup/subtasks/:subtask",
  guard: useCases.getTaskSource,
  show: showSubtask,
});
export const newSubtaskPage = page({ ...subtaskPage, path: "/tasks/:task/manage/setup/new-subtask" });
export const subtaskForm = form({
  path: subtaskPage.path,
  guard: useCases.applyTask,
  from: subtaskPage,
  severalFiles: true,
  submit: saveSubtask,
});
export const newSubtaskForm = form({ ...subtaskForm, path: newSubtaskPage.path });

export const subtaskRemovalForm = form({
  path: `${subtaskPage.path}/remove`,
  guard: useCases.applyTask,
  from: subtaskPage,
  async submit(visit) {
    const edit = await TaskEdit.begin(visit);
    const name = edit.nameIn("subtasks", visit.params.subtask);
    const { subtasks, phases } = edit.document;
    delete subtasks[name];
    for (const [phase, { gold, texts, documents }] of Object.entries(phases)) {
      for (const each of [gold, texts, documents]) if (typeof each === "object") delete each[name];
      if (Object.keys(gold).length === 0) delete phases[phase];
    }
    return edit.save("/setup/subtasks", "The sub-task was removed.");
  },
});
