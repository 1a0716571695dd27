import { z } from "zod";
import { materialsOf } from "../downloads/materials.ts";
import { dateOrNull, momentNames, NEVER } from "../schedule/moment.ts";
import { momentOf, momentsAhead } from "../schedule/state.ts";
import type { Task } from "../tasks/task.ts";

export const event = z.object({
  what: z.enum([...momentNames, "extensionEnds", "fileReleased"]),
  phase: z.string().nullable(),
  subject: z.string().nullable().describe("The team whose extension ends, or the file that is released."),
  at: z.date().nullable().describe("Null where it waits for an organizer's action."),
});
type Event = z.infer<typeof event>;

/** What is scheduled, soonest first, and then each phase's next step where that has no time. */
export function comingUp(task: Task, now: number, teamNames: Map<string, string>): Event[] {
  const { schedule } = task;
  const ofPhases = Object.keys(task.document.phases).flatMap((phase) =>
    momentsAhead(schedule, phase, now)
      .map((what) => ({ what, phase, subject: null, at: momentOf(schedule, phase, what) }))
      .filter(({ at }, index) => index === 0 || at !== NEVER),
  );
  const extensions = schedule.extensions
    .filter(({ closes }) => closes > now)
    .map(({ phase, teamId, closes }) => {
      return { what: "extensionEnds" as const, phase, subject: teamNames.get(teamId) ?? null, at: closes };
    });
  const files = materialsOf(task)
    .filter(({ from }) => from > now)
    .map(({ subtask, name, from }) => {
      return { what: "fileReleased" as const, phase: null, subject: subtask ? `${subtask}/${name}` : name, at: from };
    });
  return [...ofPhases, ...extensions, ...files]
    .sort((a, b) => (a.at === b.at ? 0 : a.at - b.at))
    .map((found) => ({ ...found, at: dateOrNull(found.at) }));
}
