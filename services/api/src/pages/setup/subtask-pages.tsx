import { baselineNames, baselines, invalid, notFound, useCases } from "@goldrun/platform";
import { type TaskDocument, trainingFiles } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { useField } from "../components/fields.tsx";
import { Checkbox, Confirm, Field, LinkButton, type PageTable, TableView } from "../components/index.ts";
import { form, type Outcome, page } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { managing } from "../manage/manage-layout.tsx";
import { FileSlot } from "./file-slot.tsx";
import { Warnings } from "./findings.tsx";
import { editedMoment, MOMENT_HINT, MomentField, ZoneList } from "./moment-field.tsx";
import { editedScore, ScoreFields } from "./score-fields.tsx";
import { EditForm, MoreFields, readSetup, SetupLayout, type Source } from "./setup-layout.tsx";
import { NAME_HINT, TaskEdit } from "./task-edit.ts";

type Rules = TaskDocument["subtasks"][string];

export const subtasksPage = page({
  path: "/tasks/:task/manage/setup/subtasks",
  guard: useCases.getTaskSource,
  async show(visit) {
    const { task } = await readSetup(visit);
    const table: PageTable = {
      caption: "Sub-tasks",
      columns: [
        { header: "Sub-task", namesRow: true },
        { header: "Scored as" },
        { header: "Baselines" },
        { header: "Phases" },
      ],
      rows: task.subtasks.map(({ name, title, score, format, baselines }) => ({
        cells: [
          { value: title, href: managing(visit, `/setup/subtasks/${name}`) },
          typeof score === "string" ? score : `${format?.kind}, by ${format?.primary}`,
          baselines.join(", ") || null,
          task.phases
            .flatMap((phase) => (phase.boards.some(({ subtask }) => subtask === name) ? phase.title : []))
            .join(", ") || {
            value: "None yet: give it gold in a phase",
            href: managing(visit, "/phases"),
          },
        ],
      })),
      empty: "There is no sub-task yet.",
    };
    const add = <LinkButton href={managing(visit, "/setup/new-subtask")}>Add a sub-task</LinkButton>;
    return (
      <SetupLayout
        task={task}
        page="subtasks"
        title="Sub-tasks"
        lead="Each is one thing that is scored, in one way."
        actions={add}
      >
        <TableView table={table} hideCaption />
      </SetupLayout>
    );
  },
});

function BaselineChoices({ chosen }: { chosen: string[] }): VNode {
  const hint = "They are built from what teams get, and appear on each leaderboard.";
  const { control, title, notes } = useField({ name: "baselines", label: "Built-in baselines", hint, optional: true });
  return (
    <fieldset class="field" aria-describedby={control["aria-describedby"]}>
      <legend>{title}</legend>
      {baselineNames.map((name) => {
        const label = (
          <>
            <code>{name}</code> <span class="hint">{baselines[name].summary}</span>
          </>
        );
        return <Checkbox name={`baselines:${name}`} label={label} checked={chosen.includes(name)} />;
      })}
      {notes}
    </fieldset>
  );
}

function TrainingFields({ source: { files }, rules }: { source: Source; rules?: Rules }): VNode {
  const given = rules ? trainingFiles("", rules) : [];
  const slots = [...given, undefined];
  return (
    <>
      <h2>Data for teams</h2>
      {slots.map((file, index) => (
        <FileSlot
          name={`train:${index}`}
          label={given.length === 0 ? "Training data" : file ? `Training file ${index + 1}` : "Another training file"}
          hint={index === 0 && "Annotations in the gold's format: a table, or a zip of BRAT files."}
          files={files}
          path={file?.path}
          optional
        />
      ))}
      <MoreFields title="Name the splits" open={given.some(({ split }) => split)}>
        {slots.map((file, index) => (
          <Field
            name={`split:${index}`}
            label={`Split of training file ${index + 1}`}
            value={file?.split}
            hint={index === 0 && "Such as train or dev. Name all, or none."}
            optional
          />
        ))}
      </MoreFields>
      <FileSlot
        name="trainTexts"
        label="Training texts"
        hint="A zip of .txt files. BRAT training data brings its own."
        files={files}
        path={rules?.trainTexts}
        optional
      />
      <FileSlot
        name="codes"
        label="Gazetteer"
        hint="A table of the valid codes and their terms."
        files={files}
        path={rules?.codes}
        optional
      />
      <MoreFields title="Places" open={rules?.geonames !== undefined}>
        <FileSlot
          name="geonames"
          label="GeoNames extract"
          hint="For the distances between places."
          files={files}
          path={rules?.geonames}
          optional
        />
      </MoreFields>
      <MomentField
        name="from"
        label="Release this data on"
        value={rules?.from}
        hint={`Left blank, every admitted team has it at once. ${MOMENT_HINT}`}
        optional
      />
      <ZoneList />
    </>
  );
}

async function showSubtask(visit: Visit): Promise<Outcome> {
  const { source, task } = await readSetup(visit);
  const { subtask: name } = visit.params;
  if (name !== undefined && !Object.hasOwn(source.document.subtasks, name))
    throw notFound(`sub-task "${name}" in this task`);
  const rules = name === undefined ? undefined : source.document.subtasks[name];
  const { findings } = await visit.call(useCases.getTaskFindings, {});
  const here = name ? `/setup/subtasks/${name}` : "/setup/new-subtask";
  const hasOpened = task.phases.some(
    ({ stage, boards }) => stage !== "upcoming" && boards.some(({ subtask }) => subtask === name),
  );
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
      {name && !hasOpened && (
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

function editedTraining(edit: TaskEdit, name: string, before: Rules | undefined): Rules["train"] {
  const given = before ? trainingFiles(name, before) : [];
  const key = ["subtasks", name, "train"];
  const chosen: { path: string; split?: string; field: string }[] = [];
  for (let index = given.length; index >= 0; index -= 1) {
    const path = edit.file(`train:${index}`, key);
    if (path) chosen.unshift({ path, split: edit.text(`split:${index}`), field: `split:${index}` });
  }
  if (
    chosen.length === given.length &&
    chosen.every(({ path, split }, index) => path === given[index]?.path && split === given[index]?.split)
  ) {
    return before?.train;
  }
  if (chosen.every(({ split }) => !split)) return chosen.length > 0 ? chosen.map(({ path }) => path) : undefined;
  const unnamed = chosen.find(
    ({ split }, index) => !split || chosen.findIndex((other) => other.split === split) < index,
  );
  if (unnamed) throw invalid(unnamed.field, "Give each training file a split of its own, or leave all of them blank.");
  return Object.fromEntries(chosen.map(({ split, path }) => [split, path]));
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
