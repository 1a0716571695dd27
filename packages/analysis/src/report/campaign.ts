import type { Result } from "@goldrun/scoring";
import type { Entry } from "../leaderboard/entry.ts";
import type { Counts } from "../leaderboard/ranking.ts";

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

export interface CampaignRun extends Entry {
  /** Unique in the campaign: what `CampaignFiles.run` is asked for. */
  id: string;
  /** It gives its team's rank, whatever the board's `counts` says. */
  chosen?: boolean;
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
  counts: Counts;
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
