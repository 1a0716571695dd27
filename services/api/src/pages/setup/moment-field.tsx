import { invalid } from "@goldrun/platform";
import { type KeyPath, partsOfMoment, readMoment } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { FieldGroup, type FieldProps, useField } from "../components/field-state.tsx";
import { useRefusedForm } from "../components/forms.tsx";
import type { TaskEdit } from "./task-edit.ts";

const ZONES = ["AoE", "UTC", ...Intl.supportedValuesOf("timeZone")];

export const MOMENT_HINT =
  "A zone is a place, such as Europe/Madrid, or UTC, or AoE. A day with AoE and no time is the end of that day, anywhere on Earth.";

/** Once on each page that has a `MomentField`. */
export function ZoneList(): VNode {
  return (
    <datalist id="zones">
      {ZONES.map((zone) => (
        <option value={zone} />
      ))}
    </datalist>
  );
}

/** A day, a time and a zone. `value` is as the task file writes it. */
export function MomentField({ value, ...props }: Omit<FieldProps, "value"> & { value?: string }): VNode {
  const field = useField(props);
  const { control } = field;
  const { name, required } = control;
  const typed = useRefusedForm()?.typed;
  const stored = partsOfMoment(value);
  const part = (which: keyof typeof stored): object => ({
    name: `${name}:${which}`,
    value: String((typed ? typed[`${name}:${which}`] : stored[which]) ?? ""),
    "aria-invalid": control["aria-invalid"],
  });
  return (
    <FieldGroup field={field}>
      <div class="side-by-side">
        <label>
          <span>Day</span>
          <input type="date" {...part("day")} required={required} />
        </label>
        <label>
          <span>Time</span>
          <input type="time" {...part("time")} />
        </label>
        <label>
          <span>Zone</span>
          <input type="text" list="zones" {...part("zone")} required={required} autocomplete="off" />
        </label>
      </div>
    </FieldGroup>
  );
}

/** What a `MomentField` sent, as the task file writes it. */
export function writtenMoment(typed: (field: string) => string | undefined, field: string): string | undefined {
  const [day, time, zone] = ["day", "time", "zone"].map((part) => typed(`${field}:${part}`));
  if (!day && time) throw invalid(field, "Give the day too, or clear the time.");
  return day && [day, time, zone].filter(Boolean).join(" ");
}

/**
 * A moment that was not touched stays as it was written. A slip in the year must not release anything, so a time that
 * has passed is refused, with what to do `instead`, if that is given.
 */
export function editedMoment(
  edit: TaskEdit,
  field: string,
  key: KeyPath,
  before: string | undefined,
  instead: string | undefined,
): string | undefined {
  edit.text(field, key);
  const written = writtenMoment((name) => edit.text(name), field);
  if (written === Object.values(partsOfMoment(before)).filter(Boolean).join(" ")) return before;
  const time = written === undefined ? undefined : readMoment(written).time;
  if (instead && time !== undefined && time <= +edit.now) throw invalid(field, `That time has passed. ${instead}`);
  return written;
}
