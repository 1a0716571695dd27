import { baselineNames } from "@goldrun/baselines";
import type { ScoreSpec } from "@goldrun/scoring";
import { scoreSpecSchema } from "@goldrun/scoring/schema";
import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { line } from "../calls/fields.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { readMoment } from "../schedule/moment.ts";
import { error, type Finding, type KeyPath } from "./finding.ts";

function keys<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  const advice = (key: string): string => {
    const nearest = closest(key, known);
    return distance(key, nearest) <= 3 ? `Did you mean \`${nearest}\`?` : `The keys here are ${known.join(", ")}.`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => `\`${key}\` is not a key. ${advice(key)}`).join("\n")
        : `Give keys and their values here: ${known.join(", ")}.`,
  });
}

const oneOf = <const Values extends readonly [string, ...string[]]>(values: Values) =>
  z.enum(values, { error: (issue) => `${JSON.stringify(issue.input)} is not one of ${values.join(", ")}.` });

const NAME_RULE =
  "Use lower-case letters, digits, hyphens and underscores, starting with a letter, and at most 60 of them.";
/** These are keys of plain objects, where `constructor` always has a value. */
export const name = z.string({ error: NAME_RULE }).regex(/^(?!constructor$)[a-z][a-z0-9_-]{0,59}$/, NAME_RULE);

const named = <Value extends z.ZodType>(value: Value, what: string): z.ZodRecord<typeof name, Value> =>
  z.record(name, value, { error: (issue) => (issue.code === "invalid_key" ? NAME_RULE : `Give ${what}, by name.`) });

const path = z.string({ error: "Give a file's path." }).pipe(line(1000));
const count = (least: number): z.ZodInt =>
  z.int({ error: "Give a whole number, with no quotes." }).min(least, `Give at least ${least}.`).max(100_000);

export const moment = z
  .string({ error: "Give a time with its zone, such as 2027-03-15 AoE." })
  .superRefine((written, check) => {
    const { fault } = readMoment(written);
    if (fault) check.addIssue(fault);
  });

const score = z.custom<ScoreSpec | "external">().superRefine((spec, check) => {
  if (spec === "external") return;
  if (spec === undefined)
    return check.addIssue("Say how this sub-task is scored: a preset, its options, or `external`.");
  for (const issue of scoreSpecSchema.safeParse(spec).error?.issues ?? []) {
    const extra = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
    check.addIssue({ code: "custom", path: [...issue.path, ...extra], message: issue.message });
  }
});

const subtask = keys({
  title: line().optional(),
  score,
  train: z
    .union([path, z.array(path), named(path, "splits")], {
      error: "Give a list of files, or named splits such as { train: a.tsv, dev: b.tsv }.",
    })
    .optional(),
  trainTexts: path.optional(),
  from: moment.optional(),
  codes: path.optional(),
  geonames: path.optional(),
  baselines: z.array(oneOf(baselineNames), { error: "Give a list of baselines." }).default([]),
});

const forEachSubtask = z.union([path, named(path, "sub-tasks")], {
  error: "Give one value, or one for each sub-task.",
});

const phase = keys({
  title: line().optional(),
  opens: moment.optional(),
  closes: moment.optional(),
  publishes: moment.optional(),
  releasesGold: moment.optional(),
  scores: oneOf(["blind", "own", "live"]).default("blind"),
  runs: z
    .union([count(1), z.literal("unlimited")], { error: "Give a whole number from 1, or `unlimited`." })
    .default(5),
  runsPerDay: count(1).optional(),
  counts: oneOf(["best", "last", "chosen"]).default("best"),
  lateRuns: count(0).default(0),
  official: z.boolean({ error: "Give true or false." }).default(true),
  texts: forEachSubtask.optional(),
  documents: forEachSubtask.optional(),
  gold: named(path, "each sub-task's gold file"),
});

const question = z.union(
  [
    line(500),
    keys({ ask: line(500), choices: z.array(line()).min(2, "Give at least two choices.").max(50).optional() }),
  ],
  { error: "Give a question, or { ask, choices }. Put quotes round a choice such as 1 or true." },
);
const questions = z.array(question, { error: "Give a list of questions." }).max(50).default([]);

/** The whole of `task.yaml`. Parsing only fills defaults in, so a stored document parses to itself. */
export const taskFile = keys({
  slug: name,
  title: line(),
  description: path.optional(),
  registration: oneOf(["approval", "open"]).default("approval"),
  agreement: path.optional(),
  questions,
  runQuestions: questions,
  files: z
    .array(z.union([path, keys({ path, from: moment.optional() })], { error: "Give a path, or { path, from }." }), {
      error: "Give a list of files.",
    })
    .max(200)
    .default([]),
  subtasks: named(subtask, "the sub-tasks").default({}),
  phases: named(phase, "the phases").default({}),
});

export type TaskDocument = z.output<typeof taskFile>;
export type SubtaskRules = z.output<typeof subtask>;
export type PhaseRules = z.output<typeof phase>;

/** A document, with the blob behind each path that it names. */
export interface TaskSource {
  document: TaskDocument;
  files: Record<string, NamedBlob>;
}

export const blankSource = (slug: string): TaskSource => ({
  document: taskFile.parse({ slug, title: slug }),
  files: {},
});

/** A union says only that no form fits. Where the value plainly meant one form, that form's complaint says more. */
function findingsOf(issue: z.core.$ZodIssue, above: KeyPath): Finding[] {
  const path = [...above, ...(issue.path as KeyPath)];
  if (issue.code === "unrecognized_keys") {
    const messages = issue.message.split("\n");
    return issue.keys.map((key, index) => error("unknown-key", [...path, key], messages[index] ?? issue.message));
  }
  const meant =
    issue.code === "invalid_union" &&
    issue.errors.find((form) =>
      form.every(({ code, path }) => path.length > 0 || !["invalid_type", "invalid_value"].includes(code)),
    );
  return meant ? meant.flatMap((inner) => findingsOf(inner, path)) : [error("bad-value", path, issue.message)];
}

export function parseTaskFile(value: unknown): { document?: TaskDocument; findings: Finding[] } {
  const parsed = taskFile.safeParse(value);
  if (!parsed.success) return { findings: parsed.error.issues.flatMap((issue) => findingsOf(issue, [])) };
  const findings = Object.entries(parsed.data.phases).flatMap(([key, rules]) => strayNames(parsed.data, key, rules));
  return findings.length > 0 ? { findings } : { document: parsed.data, findings };
}

function strayNames(document: TaskDocument, phaseName: string, rules: PhaseRules): Finding[] {
  const stray = (key: "gold" | "texts" | "documents", known: object, message: string): Finding[] =>
    Object.keys(typeof rules[key] === "object" ? rules[key] : {})
      .filter((subtaskName) => !Object.hasOwn(known, subtaskName))
      .map((subtaskName) =>
        error("unknown-subtask", ["phases", phaseName, key, subtaskName], `"${subtaskName}" ${message}`),
      );
  const noGold = "has no gold in this phase.";
  return [
    ...(Object.keys(rules.gold).length === 0
      ? [error("bad-value", ["phases", phaseName, "gold"], "Give at least one sub-task's gold.")]
      : []),
    ...stray("gold", document.subtasks, `is not a sub-task. They are: ${Object.keys(document.subtasks).join(", ")}.`),
    ...stray("texts", rules.gold, noGold),
    ...stray("documents", rules.gold, noGold),
  ];
}
