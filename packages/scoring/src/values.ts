/** One file. A zip is recognised by its bytes. */
export interface SourceFile {
  name: string;
  bytes: Uint8Array;
  /** The length of `bytes`, for a caller that reads them only when asked: a file past a limit is then never read. */
  size?: number;
}

/** A folder's files, each named by its path inside the folder. */
export interface SourceFolder {
  name: string;
  files: SourceFile[];
}

export type Source = SourceFile | SourceFolder;

export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  file?: string;
  /** The physical line of the first place, from 1. */
  line?: number;
  /** How many places have this problem. */
  count?: number;
  /** The first few places: the line as written and, for offsets, the text that is really there. */
  places?: { file: string; line?: number; excerpt?: string; found?: string }[];
}

export type Metrics = Record<string, number>;

/** Everything in a report that depends on the gold. */
export interface Result {
  primary: string;
  metrics: Metrics;
  labels?: Record<string, Metrics>;
  slices?: Record<string, Metrics>;
  /** How many rows of the scored documents `outsideGazetteer` left out. */
  dropped?: { gold: number; run: number };
}

/** A rejected run has problems and no result. */
export type Report = Partial<Result> & {
  problems: Problem[];
  scorerVersion?: string;
  /** Faults in the gold that change scores: skipped lines and unknown labels. Offline only. */
  goldProblems?: Problem[];
};

/** A row of gold, of training data or of a run. Kinds without spans leave the offsets out. */
export interface Annotation {
  document: string;
  label?: string;
  start?: number;
  end?: number;
  text?: string;
  code?: string;
  source?: string;
  class?: string;
}

/** Each document's text, by the document's name. */
export type Texts = ReadonlyMap<string, string>;
