import { givesMentions, lowerIsBetter, type ScoringOptions } from "@goldrun/scoring";
import type { Figure } from "../figures/figure.ts";
import { lineChart } from "../figures/xy-charts.ts";
import { headlineMetrics, metricColumn, metricTitle } from "../metric-columns.ts";
import { emphasisAmong } from "../tables/emphasis.ts";
import type { Table } from "../tables/table.ts";
import type { VoteScore } from "./ballot.ts";

export function votingTable(caption: string, options: ScoringOptions, scores: VoteScore[]): Table {
  const counts = (givesMentions(options) ? ["correct"] : ["tp", "fp", "fn"]).filter(
    (name) => name in (scores[0]?.metrics ?? {}),
  );
  const metrics = [...new Set([...counts, ...headlineMetrics(options)])];
  const primaries = scores.flatMap((score) => score.metrics[options.primary] ?? []);
  const emphasisOf = emphasisAmong(primaries, lowerIsBetter(options.primary));
  return {
    caption,
    columns: [{ header: "Votes", format: "integer", namesRow: true }, ...metrics.map((name) => metricColumn(name))],
    rows: scores.map((score) => ({
      cells: [
        score.votes,
        ...metrics.map((metric) => {
          const value = score.metrics[metric] ?? null;
          return { value, emphasis: value !== null && metric === options.primary ? emphasisOf(value) : undefined };
        }),
      ],
    })),
    notes: ["Each row keeps the items that at least so many runs predict."],
  };
}

export function votingChart(caption: string, { primary }: ScoringOptions, scores: VoteScore[]): Figure {
  const metrics = primary === "f1" ? ["f1", "precision", "recall"] : [primary];
  return lineChart({
    caption,
    x: { title: "Votes needed", type: "count" },
    y: { title: metrics.length > 1 ? "Score" : metricTitle(primary) },
    series: metrics.map((metric) => ({
      name: metricTitle(metric),
      points: scores.map((score) => ({ x: score.votes, y: score.metrics[metric] ?? 0 })),
    })),
  });
}
