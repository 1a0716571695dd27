import type { Result } from "@goldrun/scoring";

/** By the question's text. */
export type Answers = Record<string, string>;

export interface CampaignTeam {
  /** Unique in the campaign. */
  name: string;
  affiliation?: string;
  /** ISO 3166 alpha-2, or any text. */
  country?: string;
  sector?: string;
  /** A citation or a web address. */
  paper?: string;
  answers?: Answers;
}

export interface CampaignRun {
  /** Unique in the campaign: what `CampaignFiles.run` is asked for. */
  id: string;
  name: string;
  /** A team's name. A baseline has none. */
  team?: string;
  baseline?: boolean;
  timing?: "on-time" | "late" | "after-gold";
  /** Whether it is ranked. Any other run of a team is starred. */
  official: boolean;
  /** It gives its team's rank. Where none of a team's official runs says so, the best does. */
  counts?: boolean;
  /** Left out of statistics, voting and errors across teams. It keeps its rank. */
  leftOut?: boolean;
  answers?: Answers;
  /** Only on a board that is scored externally. */
  result?: Result;
}

export interface CampaignBoard {
  /** Unique in the campaign. It starts the names of the board's files. */
  name: string;
  title: string;
  /** How the table of teams names its sub-task. */
  subtask: string;
  /** An external board's runs bring their results, and get no analysis that needs their files. */
  external?: { primary: string; lowerIsBetter: boolean };
  /** Accepted runs, in the order received. */
  runs: CampaignRun[];
}

/** All that a report is made from, less the files. It is plain JSON. */
export interface Campaign {
  title: string;
  teams: CampaignTeam[];
  boards: CampaignBoard[];
  /** Every choice that a question offers: one with a comma is then not taken for a list. */
  choices?: string[];
}
