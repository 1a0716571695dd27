export const kinds = [
  "mentions",
  "linked-mentions",
  "document-codes",
  "ranked-codes",
  "document-classes",
  "given-codes",
  "given-classes",
] as const;

export type Kind = (typeof kinds)[number];

/** The options that take one of a few words. The first word is the default, where there is one. */
export const choices = {
  kind: kinds,
  outsideGazetteer: ["keep", "drop-run", "drop-both"],
  otherLabels: ["count", "drop"],
  places: ["geonames", "pluscodes"],
} as const;

/** How a sub-task is scored, with nothing left to a default. It is plain JSON, and a valid `ScoreSpec` too. */
export interface ScoringOptions {
  kind: Kind;
  primary: string;
  /** The labels of mentions or, for the two kinds of classes, the classes. */
  labels: string[];
  dropLabels: string[];
  /** Whether a label in neither list is a false positive or is dropped. */
  otherLabels: (typeof choices.otherLabels)[number];
  outsideGazetteer: (typeof choices.outsideGazetteer)[number];
  /** Only the gold mentions with this `source` are given and scored. */
  source?: string;
  /** A span with this gold code is left out of every metric of codes, on both sides. */
  ignoreCode?: string;
  /** The codes are places: adds the metrics of distance. */
  places?: (typeof choices.places)[number];
  /** Scores mentions, the codes of three sources and these classes as five sets, as MEDDOPLACE does. */
  endToEnd?: { classes: string[] };
}

export type SpelledOptions = { [Key in keyof ScoringOptions]?: ScoringOptions[Key] | undefined } & {
  extends?: string | undefined;
};

/** A preset's name, or options spelled out. */
export type ScoreSpec = string | SpelledOptions;

/** As much of the options as reading and writing files needs. */
export type FileOptions = Pick<ScoringOptions, "kind"> & Partial<ScoringOptions>;

/** Participants are handed the mentions, and answer each. */
export function givesMentions({ kind }: FileOptions): boolean {
  return kind === "given-codes" || kind === "given-classes";
}

/** The run must find the spans itself. */
export function findsMentions({ kind }: FileOptions): boolean {
  return kind === "mentions" || kind === "linked-mentions";
}

export function hasSpans(options: FileOptions): boolean {
  return givesMentions(options) || findsMentions(options);
}

/** The column that holds what a row says of its mention or document. */
export function answerColumn({ kind }: FileOptions): "code" | "class" | undefined {
  if (kind === "mentions") return undefined;
  return kind === "document-classes" || kind === "given-classes" ? "class" : "code";
}

export function classesOf(options: FileOptions): string[] {
  return options.endToEnd?.classes ?? (answerColumn(options) === "class" ? (options.labels ?? []) : []);
}

export function mentionLabelsOf(options: FileOptions): string[] {
  return answerColumn(options) === "class" ? [] : (options.labels ?? []);
}

/** Whether rows with this label are left out of gold and run. */
export function isDropped(options: FileOptions, label: string): boolean {
  const isLabel = (name: string): boolean => name.toUpperCase() === label.toUpperCase();
  if (options.dropLabels?.some(isLabel)) return true;
  return options.otherLabels === "drop" && findsMentions(options) && !options.labels?.some(isLabel);
}

export function isOfSource(name: string, { source }: FileOptions): boolean {
  return source === undefined || name.toUpperCase() === source.toUpperCase();
}
