import { momentNames } from "@goldrun/platform";
import { type PhaseRules, valueFor } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { Checkbox, Choices, Facts, Field, Notice, Select, Time } from "../components/index.ts";
import { hasPassed, MOMENTS, type MomentName } from "../manage/phase-wording.ts";
import type { PhaseView, TaskView } from "../views.ts";
import { FileSlot } from "./file-slot.tsx";
import { MOMENT_HINT, MomentField, ZoneList } from "./moment-field.tsx";
import { MoreFields, type Source } from "./setup-layout.tsx";
import { DOCUMENTS_SLOT, GOLD_SLOT, TEXTS_SLOT } from "./shared-fields.tsx";

/** A closing time can still move later, until the phase is published. */
const isSettled = (phase: PhaseView | undefined, name: MomentName): boolean =>
  phase !== undefined && hasPassed(phase, name === "closes" ? "publishes" : name);

export function ScheduleFields({ phase, rules }: { phase?: PhaseView; rules?: PhaseRules }): VNode {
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

export function RuleFields({ rules }: { rules?: PhaseRules }): VNode {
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

export function DataFields({
  source: { files },
  task,
  rules,
}: {
  source: Source;
  task: TaskView;
  rules?: PhaseRules;
}): VNode {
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
export function AlreadyOut({ phase }: { phase: PhaseView }): VNode | null {
  if (!hasPassed(phase, "opens")) return null;
  return hasPassed(phase, "releasesGold") ? (
    <Notice tone="warning">
      This phase has released its gold, so admitted teams get any gold and texts that you add here.
    </Notice>
  ) : (
    <Notice>This phase has opened, so admitted teams get any texts and given mentions that you add here.</Notice>
  );
}
