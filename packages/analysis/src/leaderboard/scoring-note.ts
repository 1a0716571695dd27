import { metricTitle } from "../metric-columns.ts";

interface ScoredBoard {
  primary: string | null;
  lowerIsBetter: boolean;
  scoring: { as: unknown; scorer: string; reference: string };
  corrections: (Date | string)[];
}

/** What a copy of a site's leaderboard must say of itself, to be cited. */
export function scoringNote({ scoring, primary, lowerIsBetter, corrections }: ScoredBoard): string {
  const named = typeof scoring.as === "string" ? scoring.as : "the task's own options";
  const as = scoring.as === "external" ? "the organizers' script" : named;
  const last = corrections.at(-1);
  return [
    ...(primary ? [`Ranked by ${metricTitle(primary)}, ${lowerIsBetter ? "lowest" : "highest"} first.`] : []),
    `Scored with ${as} (scorer ${scoring.scorer}, reference ${scoring.reference}).`,
    ...(last ? [`Corrected on ${new Date(last).toISOString().slice(0, 10)}.`] : []),
  ].join(" ");
}
