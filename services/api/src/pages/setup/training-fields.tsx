import { invalid } from "@goldrun/platform";
import { type TaskDocument, trainingFiles } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { Field } from "../components/index.ts";
import { FileSlot } from "./file-slot.tsx";
import { MOMENT_HINT, MomentField, ZoneList } from "./moment-field.tsx";
import { MoreFields, type Source } from "./setup-layout.tsx";
import type { TaskEdit } from "./task-edit.ts";

type Rules = TaskDocument["subtasks"][string];

export function TrainingFields({ source: { files }, rules }: { source: Source; rules?: Rules }): VNode {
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

export function editedTraining(edit: TaskEdit, name: string, before: Rules | undefined): Rules["train"] {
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
