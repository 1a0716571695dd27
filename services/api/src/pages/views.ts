import type { useCases } from "@goldrun/platform";
import type { z } from "zod";

/** What a use case answers: `View<"getTask">`. */
export type View<Name extends keyof typeof useCases> = z.output<(typeof useCases)[Name]["output"]>;

export type TaskView = View<"getTask">;
export type PhaseView = TaskView["phases"][number];
export type SubtaskView = TaskView["subtasks"][number];
export type RunView = View<"getRun">;
