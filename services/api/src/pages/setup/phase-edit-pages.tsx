import { invalid, momentNames, notFound, useCases } from "@goldrun/platform";
import { type PhaseRules, valueFor } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { Checkbox, Choices, Confirm, Facts, Field, Notice, Select, Time } from "../components/index.ts";
import { form, type Outcome, page } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { ManageLayout, managing, readTask } from "../manage/manage-layout.tsx";
import { hasPassed, MOMENTS, type MomentName } from "../manage/phase-wording.ts";
import type { PhaseView, TaskView } from "../views.ts";
import { FileSlot } from "./file-slot.tsx";
import { Warnings } from "./findings.tsx";
import { editedMoment, MOMENT_HINT, MomentField, ZoneList } from "./moment-field.tsx";
import { EditForm, MoreFields, readSetup, type Source } from "./setup-layout.tsx";
import { DOCUMENTS_SLOT, GOLD_SLOT, TEXTS_SLOT } from "./shared-fields.tsx";
import { NAME_HINT, TaskEdit } from "./task-edit.ts";

/** A closing time can still move later, until the phase is published. */
const isSettled = (phase: PhaseView | undefined, name: MomentName): boolean =>
  phase !== undefined && hasPassed(phase, name === "closes" ? "publishes" : name);

function ScheduleFields({ phase, rules }: { phase?: PhaseView; rules?: PhaseRules }): VNode {
  return (
    <>
      <h2>Schedule</h2>
      <p class="hint">Leave a moment blank to do it yourself, with a button. {MOMENT_HINT}</p>
      {momentNames.map((name) => {
        const at = phase?.[name];
        if (at && isSettled(phase, name)) return <Facts facts={[[MOMENTS[name].past, <Time at={at} />]]} />;
        const hint = name === "closes" && phase?.stage === "closed" && "It has closed. A later time opens it again.";
        return <MomentField name={name} label={MOMENTS[name].label} value={rules?.[name]} hint={hint} optional />;
      })}
      <ZoneList />
    </>
  );
}

function RuleFields({ rules }: { rules?: PhaseRules }): VNode {
  return (
    <>
      <h2>Rules</h2>
      <Choices
        name="scores"
        label="Scores"
        value={rules?.scores ?? "blind"}
        hint="Once the phase has opened, this cannot change and its slots cannot be lowered."
        options={[
          { value: "blind", label: "Blind:", hint: "no team sees a score until you publish." },
          { value: "own", label: "Own:", hint: "a team sees its own scores at once." },
          { value: "live", label: "Live:", hint: "anyone sees the leaderboard at once." },
        ]}
      />
      <div class="side-by-side">
        <Field name="runs" label="Runs for each team" value={rules?.runs ?? 5} hint='On each board, or "unlimited".' />
        <Field
          name="runsPerDay"
          label="Runs a day"
          type="number"
          min={1}
          value={rules?.runsPerDay}
          hint="In any 24 hours."
          optional
        />
        <Field
          name="lateRuns"
          label="Late runs"
          type="number"
          min={0}
          value={rules?.lateRuns ?? 0}
          hint="After closing; starred."
        />
      </div>
      <Select
        name="counts"
        label="The run that gives a team its rank"
        value={rules?.counts ?? "best"}
        options={[
          { value: "best", label: "Its best" },
          { value: "last", label: "Its last" },
          { value: "chosen", label: "The one that it chooses" },
        ]}
      />
      <Checkbox
        name="official"
        label="This phase is official"
        checked={rules?.official ?? true}
        hint="Untick it for practice, or for a board that stays open after the event."
      />
    </>
  );
}

function DataFields({ source: { files }, task, rules }: { source: Source; task: TaskView; rules?: PhaseRules }): VNode {
  const shared = (key: "texts" | "documents"): string | undefined =>
    typeof rules?.[key] === "string" ? rules[key] : undefined;
  const own = (key: "texts" | "documents", subtask: string): string | undefined =>
    rules && shared(key) === undefined ? valueFor("", rules, key, subtask)?.path : undefined;
  const differ = typeof rules?.texts === "object" || typeof rules?.documents === "object";
  const asShared = { files, none: "As for the whole phase", hint: undefined };
  return (
    <>
      <h2>Gold and texts</h2>
      <p class="hint">{GOLD_SLOT.hint} A sub-task takes runs in this phase if it has gold here.</p>
      {task.subtasks.map(({ name, title }) => (
        <FileSlot
          name={`gold:${name}`}
          label={`Gold of ${title}`}
          files={files}
          path={rules?.gold[name]}
          none="None: it is not in this phase"
          optional="silently"
        />
      ))}
      <FileSlot {...TEXTS_SLOT} name="texts" files={files} path={shared("texts")} />
      <FileSlot {...DOCUMENTS_SLOT} name="documents" files={files} path={shared("documents")} />
      {(differ || task.subtasks.length > 1) && (
        <MoreFields title="Other texts for some sub-tasks" open={differ}>
          {task.subtasks.flatMap(({ name, title }) => [
            <FileSlot
              {...TEXTS_SLOT}
              {...asShared}
              name={`texts:${name}`}
              label={`Test texts of ${title}`}
              path={own("texts", name)}
            />,
            <FileSlot
              {...DOCUMENTS_SLOT}
              {...asShared}
              name={`documents:${name}`}
              label={`Scored texts of ${title}`}
              path={own("documents", name)}
            />,
          ])}
        </MoreFields>
      )}
    </>
  );
}

/** A sub-task that joins a phase takes on all that has happened to it. */
function AlreadyOut({ phase }: { phase: PhaseView }): VNode | null {
  if (!hasPassed(phase, "opens")) return null;
  return hasPassed(phase, "releasesGold") ? (
    <Notice tone="warning">
      This phase has released its gold, so admitted teams get any gold and texts that you add here.
    </Notice>
  ) : (
    <Notice>This phase has opened, so admitted teams get any texts and given mentions that you add here.</Notice>
  );
}

async function showPhase(visit: Visit): Promise<Outcome> {
  const { source, task } = await readSetup(visit);
  const { phase: name } = visit.params;
  const phase = task.phases.find((known) => known.name === name);
  if (name !== undefined && !phase) throw notFound(`phase "${name}" in this task`);
  const rules = phase && source.document.phases[phase.name];
  const { findings } = await visit.call(useCases.getTaskFindings, {});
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
      {phase?.stage === "upcoming" && (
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
