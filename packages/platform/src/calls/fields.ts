import { z } from "zod";

/** One line that a person typed. Control and direction characters could disguise it wherever it is shown. */
export const line = (most = 200) =>
  z
    .string({ error: "Give some text." })
    .trim()
    .min(1, "This cannot be empty.")
    .max(most, `Use at most ${most} characters.`)
    .regex(/^[^\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]*$/u, "Use one line, with no control characters.");

export const paragraphs = (most = 10_000) =>
  z
    .string({ error: "Give some text." })
    .trim()
    .min(1, "This cannot be empty.")
    .max(most, `Use at most ${most} characters.`)
    .regex(/^(?:[^\p{Cc}\p{Cs}]|[\t\r\n])*$/u, "Use no control characters.");

/** True or false, in JSON or as a form or a query spells it. */
export const flag = z.union([z.boolean(), z.stringbool()], { error: "Give true or false." });

/** Part of an address. What does not name anything is a 404, so this only keeps out what Postgres cannot hold. */
export const segment = line();

export const sha256 = z.string().regex(/^[0-9a-f]{64}$/, "Give a SHA-256 hash, in lower-case hex.");

export const inTask = z.object({ task: segment });
export const inPhase = inTask.extend({ phase: segment });
export const onBoard = inTask.extend({
  subtask: segment,
  phase: segment.optional().describe("By default the phase that opened last for this sub-task, else its first."),
});
export const ofRun = z.object({ id: segment });

export const waitSeconds = z.coerce
  .number({ error: "Give a number of seconds." })
  .min(0)
  .optional()
  .describe("Seconds to wait, of which at most 300 are used. The answer comes the moment the run leaves `queued`.");

export const paging = {
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.guid().optional().describe("The `nextCursor` of the page before."),
};

export const nothing = z.object({});

export const isUuid = (text: string): boolean => z.guid().safeParse(text).success;
