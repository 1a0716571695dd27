/** A new task's one sub-task is named for how it is scored: `entities` for distemist/entities, or `mentions`. */
export const firstSubtaskName = (presetOrKind: string): string =>
  presetOrKind === "external" ? "main" : presetOrKind.replace(/^.*\//, "");
