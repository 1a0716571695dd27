import { questionsOf } from "../tasks/questions.ts";
import type { TaskDocument } from "../tasks/task-file.ts";

type Answered = { answers: Record<string, string> };

/** Today's questions, and then those that were answered before the task dropped or reworded them. */
export function questionsAnswered(questions: TaskDocument["questions"], rows: Answered[]): string[] {
  return [
    ...new Set([...questionsOf(questions).map(({ ask }) => ask), ...rows.flatMap((row) => Object.keys(row.answers))]),
  ];
}

export function answerCells(asked: string[], { answers }: Answered): (string | null)[] {
  return asked.map((ask) => (Object.hasOwn(answers, ask) ? (answers[ask] as string) : null));
}
