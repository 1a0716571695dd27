import { z } from "zod";
import { paragraphs } from "../calls/fields.ts";
import { invalid } from "../calls/refusal.ts";
import type { TaskDocument } from "./task-file.ts";

export const questionView = z.object({ ask: z.string(), choices: z.array(z.string()).optional() });
export type Question = z.infer<typeof questionView>;

export function questionsOf(written: TaskDocument["questions"]): Question[] {
  return written.map((question) => (typeof question === "string" ? { ask: question } : question));
}

const answer = z.union([z.literal(""), paragraphs(2000)]);

export const answersField = z
  .union([z.array(answer), z.record(z.string(), answer)], { error: "Give a list of answers, or an object of them." })
  .optional()
  .describe(
    "Answers to the organizers' questions: a list in their order, or an object by each one's text or number from 0.",
  );

/** By the question's text, so that an answer survives a reordering. A question may go unanswered: no run is lost to a survey. */
export function readAnswers(questions: Question[], given: z.output<typeof answersField>): Record<string, string> {
  const answered = Object.entries(given ?? {}).filter(([, text]) => text !== "");
  return Object.fromEntries(
    answered.map(([key, text]) => {
      const question =
        questions.find(({ ask }) => ask === key) ?? (/^\d+$/.test(key) ? questions[Number(key)] : undefined);
      if (!question) throw invalid("answers", `There is no question "${key}".`);
      const choice = question.choices?.find((offered) => offered.toLowerCase() === text.toLowerCase());
      if (question.choices && !choice) {
        throw invalid("answers", `Answer "${question.ask}" with one of: ${question.choices.join(", ")}.`);
      }
      return [question.ask, choice ?? text];
    }),
  );
}
