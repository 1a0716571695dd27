import { metricFormat, spellScore } from "@goldrun/analysis/metric-columns";
import { type Table, toTerminal } from "@goldrun/analysis/tables";
import { type Metrics, metricOf, type Report } from "@goldrun/scoring/library";
import { useColor } from "../terminal.ts";

function breakdown(caption: string, header: string, rows: Record<string, Metrics>): Table {
  const metrics = Object.keys(Object.values(rows)[0] ?? {});
  return {
    caption,
    columns: [{ header }, ...metrics.map((metric) => ({ header: metric, format: metricFormat(metric) }))],
    rows: Object.entries(rows).map(([name, values]) => ({
      cells: [name, ...metrics.map((metric) => values[metric] ?? null)],
    })),
  };
}

/** A report's figures for people, with the primary metric last, where the eye lands. */
export function scoreText({ primary, metrics, labels, slices, dropped }: Report): string {
  if (!primary || !metrics) return "The run is rejected, and has no score.";
  const overall: Table = {
    caption: "All scored documents",
    columns: [{ header: "metric" }, { header: "value", align: "right" }],
    rows: Object.entries(metrics).map(([name, value]) => ({ cells: [name, { value, format: metricFormat(name) }] })),
    notes: dropped
      ? [`Dropped for a code outside the gazetteer: ${dropped.gold} in the gold, ${dropped.run} in the run.`]
      : [],
  };
  const tables = [
    overall,
    ...(labels && Object.keys(labels).length > 1 ? [breakdown("By label", "label", labels)] : []),
    ...(slices ? [breakdown("Slices", "slice", slices)] : []),
  ];
  const color = useColor();
  const value = spellScore(metricOf({ metrics, labels }, primary), primary);
  return `${tables.map((table) => toTerminal(table, { color }).trimEnd()).join("\n\n")}\n\nScore (${primary}): ${value}`;
}
