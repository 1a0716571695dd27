import { closest } from "fastest-levenshtein";
import { composed } from "../identity/names.ts";
import { list, quote } from "../problems.ts";
import { labelMetricsOf, primaryMetricsOf, splitMetric } from "./metric-names.ts";
import type { Kind, ScoreSpec, ScoringOptions, SpelledOptions } from "./options.ts";
import { answerColumn, choices, findsMentions, kinds } from "./options.ts";
import { presets } from "./presets.ts";

/** A mistake in a preset's name or in spelled-out options. `path` leads to the key, and is empty for a name. */
export class InvalidOptions extends Error {
  override readonly name = "InvalidOptions";
  readonly path: string[];

  constructor(path: string[], message: string) {
    super(message);
    this.path = path;
  }
}

const isName = (value: unknown): boolean => typeof value === "string" && value !== "" && value === value.trim();
const isNames = (value: unknown): boolean => Array.isArray(value) && value.every(isName);

type Form = { expected: string; fits: (value: unknown) => boolean };
const aName: Form = { expected: "a name", fits: isName };
const names: Form = { expected: 'a list of names, such as [DISEASE, DRUG] or ["0", "1"]', fits: isNames };
const oneOf = (words: readonly string[]): Form => ({
  expected: `one of ${list(words)}`,
  fits: (value) => words.includes(value as string),
});

// Checked by hand: zod takes longer to load than a run takes to score. `schema.ts` reports these same mistakes.
const forms: Record<keyof SpelledOptions, Form> = {
  extends: aName,
  kind: oneOf(choices.kind),
  primary: aName,
  labels: names,
  dropLabels: names,
  otherLabels: oneOf(choices.otherLabels),
  outsideGazetteer: oneOf(choices.outsideGazetteer),
  source: aName,
  ignoreCode: aName,
  places: oneOf(choices.places),
  endToEnd: {
    expected: "{ classes: [...] }",
    fits: (value) => Object.keys(value ?? {}).length === 1 && isNames((value as { classes: unknown }).classes),
  },
};

const codeKinds = kinds.filter((kind) => answerColumn({ kind }) === "code");
const onlyFor: Partial<Record<keyof ScoringOptions, readonly Kind[]>> = {
  labels: kinds.filter((kind) => kind !== "document-codes" && kind !== "ranked-codes"),
  otherLabels: ["mentions", "linked-mentions"],
  outsideGazetteer: codeKinds,
  source: ["given-codes", "given-classes"],
  ignoreCode: ["given-codes", "linked-mentions"],
  places: ["given-codes"],
  endToEnd: ["linked-mentions"],
};

const defaults = { labels: [], dropLabels: [], otherLabels: "count", outsideGazetteer: "keep" } as const;

export function resolveOptions(spec: ScoreSpec): ScoringOptions {
  if (typeof spec === "string") return resolveOptions(presetNamed(spec, []));
  const { extends: preset, ...own } = wellFormed(spec);
  const inherited = preset === undefined ? {} : presetNamed(preset, ["extends"]);
  const kind = own.kind ?? inherited.kind;
  if (!kind) throw new InvalidOptions(["kind"], `Give a kind (${list(kinds)}), or a preset in extends.`);

  const spelled: Record<string, unknown> = { ...inherited, ...own };
  for (const [key, suited] of Object.entries(onlyFor)) {
    if (suited.includes(kind)) continue;
    if (key in own && String(spelled[key]) !== String(defaults[key as keyof typeof defaults])) {
      throw new InvalidOptions([key], `${key} has no meaning for kind ${kind}, only for ${list(suited)}. Remove it.`);
    }
    delete spelled[key];
  }
  const options = structuredClone({ ...defaults, ...spelled }) as unknown as ScoringOptions;
  options.labels = options.labels.map(composed);
  options.dropLabels = options.dropLabels.map(composed);
  if (options.endToEnd) options.endToEnd.classes = options.endToEnd.classes.map(composed);
  // A label in both lists is known and dropped, unless only the preset drops it and these options score it.
  if (own.labels && !own.dropLabels) options.dropLabels = without(options.dropLabels, options.labels);
  options.labels = without(options.labels, options.dropLabels);
  checkLabels(options);
  if (options.endToEnd && options.outsideGazetteer !== "keep") {
    throw new InvalidOptions(["outsideGazetteer"], "With endToEnd, codes come from three sources and none is dropped.");
  }
  return { ...options, primary: primaryOf(options, own.primary) };
}

function without(labels: string[], others: string[]): string[] {
  return labels.filter((label) => !others.some((other) => other.toUpperCase() === label.toUpperCase()));
}

function presetNamed(name: string, path: string[]): SpelledOptions {
  const known = Object.keys(presets);
  if (known.includes(name)) return presets[name] as SpelledOptions;
  const guess = `Did you mean ${closest(name.slice(0, 100), known)}?`;
  throw new InvalidOptions(path, `There is no preset ${quote(name)}. ${guess} The presets are ${list(known, 20)}.`);
}

function wellFormed(spec: SpelledOptions): SpelledOptions {
  if (typeof spec !== "object" || spec === null || Array.isArray(spec)) {
    throw new InvalidOptions([], "Expected a preset's name, or options such as { kind: mentions, labels: [DISEASE] }.");
  }
  const keys = Object.keys(forms);
  const given = Object.entries(spec).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    if (!keys.includes(key)) {
      const guess = closest(key.slice(0, 100), keys);
      throw new InvalidOptions([key], `There is no option ${quote(key)}. Did you mean ${guess}?`);
    }
    const { expected, fits } = forms[key as keyof SpelledOptions];
    if (!fits(value)) throw new InvalidOptions([key], `${key} must be ${expected}.`);
  }
  return Object.fromEntries(given);
}

function checkLabels(options: ScoringOptions): void {
  const isOfClasses = answerColumn(options) === "class";
  if (options.labels.length === 0 && (isOfClasses || findsMentions(options))) {
    const what = isOfClasses ? "classes" : "labels";
    throw new InvalidOptions(["labels"], `Kind ${options.kind} needs labels: list the ${what} that a run may give.`);
  }
  const seen = new Set<string>();
  for (const key of ["labels", "dropLabels"] as const) {
    for (const label of options[key]) {
      if (seen.has(label.toUpperCase())) {
        throw new InvalidOptions([key], `${quote(label)} is listed twice. Keep one.`);
      }
      seen.add(label.toUpperCase());
    }
  }
}

function primaryOf(options: ScoringOptions, primary: string | undefined): string {
  if (primary === undefined) return primaryMetricsOf(options)[0] as string;
  const { label, metric } = splitMetric(composed(primary));
  const known = options.labels.find((name) => name.toUpperCase() === label?.toUpperCase());
  if (label !== undefined && known === undefined) {
    throw new InvalidOptions(["primary"], `${quote(label)} is not one of the labels (${list(options.labels)}).`);
  }
  const metrics = known === undefined ? primaryMetricsOf(options) : labelMetricsOf(options);
  if (metrics.includes(metric)) return known === undefined ? metric : `${known}.${metric}`;
  const reason = metric.startsWith("overlap_")
    ? "Overlap is never the primary metric."
    : `Kind ${options.kind} has no metric ${quote(metric)}.`;
  throw new InvalidOptions(["primary"], `${reason} Choose one of ${list(metrics)}.`);
}
