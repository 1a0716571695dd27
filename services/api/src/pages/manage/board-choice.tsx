import type { VNode } from "preact";
import { Select } from "../components/index.ts";
import type { Visit } from "../framework/visit.ts";
import { boardTitle } from "../tasks/boards.ts";
import type { PhaseView, TaskView } from "../views.ts";

/** Nothing is chosen beforehand where there are several, since a run on the wrong board spends a slot. */
export function BoardChoice({ task, phases }: { task: TaskView; phases: PhaseView[] }): VNode {
  const options = phases.flatMap(({ name: phase, boards }) =>
    boards.map(({ subtask }) => ({ value: `${phase}/${subtask}`, label: boardTitle(task, { phase, subtask }) })),
  );
  return <Select name="board" label="Board" options={options} blank={options.length > 1 ? "Choose one" : undefined} />;
}

export function chosenBoard({ typed }: Visit): { phase?: string; subtask?: string } {
  const [phase, subtask] = String(typed.board).split("/");
  return { phase, subtask };
}
