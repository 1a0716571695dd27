import type { Cell } from "@goldrun/analysis/tables";
import { richCell } from "@goldrun/analysis/tables";
import type { ComponentChildren } from "preact";
import { Time } from "./time.tsx";

const LONG_NAME = 12;

/** A long name gets two lines at most, so that it neither pushes the scores out of sight nor makes its row a tower. */
export function fitted(cell: Cell): Cell<ComponentChildren> {
  const rich = richCell(cell);
  const { value } = rich;
  if (typeof value !== "string" || value.length <= LONG_NAME) return cell;
  return {
    ...rich,
    element: (
      <span class="long-name" title={value}>
        {value}
      </span>
    ),
  };
}

export const timeCell = (at: Date | null, otherwise = "Never"): Cell<ComponentChildren> =>
  at ? { value: at.toISOString(), element: <Time at={at} /> } : otherwise;

export const elementCell = (element: ComponentChildren): Cell<ComponentChildren> => ({ value: "", element });
