import { intervalColumn, metricTitle, spellScore } from "../metric-columns.ts";
import { formatNumber } from "../tables/table.ts";
import { axis, axisHeight, drawX, namedRows, ticksAcross } from "./axes.ts";
import { colorAt, type Figure, grey, inBothWidths, type Mark } from "./figure.ts";

export interface IntervalEntry {
  name: string;
  score: number;
  interval?: [number, number];
  /** A baseline is grey, an unofficial run hollow, and the viewer's own in a second colour. */
  mark?: "baseline" | "unofficial" | "own";
}

interface Intervals {
  caption: string;
  metric: string;
  entries: IntervalEntry[];
}

interface Bars {
  caption: string;
  unit: string;
  bars: { name: string; count: number }[];
}

/** Scores with their intervals, one row each, in the order given. */
export const intervalChart = (chart: Intervals): Figure => inBothWidths((width) => drawIntervals(chart, width));

/** Counts as horizontal bars, in the order given. */
export const barChart = (chart: Bars): Figure => inBothWidths((width) => drawBars(chart, width));

function drawIntervals({ caption, metric, entries }: Intervals, width: number): Figure {
  const { frame, y, marks } = namedRows(
    entries.map((entry) => entry.name),
    width,
  );
  const values = entries.flatMap(({ score, interval = [] }) => [score, ...interval]);
  const x = axis({ title: metricTitle(metric) }, values, [frame.left, frame.right], ticksAcross(width));
  const printEnd = (end: number): string => formatNumber(end, intervalColumn(metric).format);
  const describe = ({ name, score, interval }: IntervalEntry): string =>
    `${name}: ${spellScore(score, metric)}${interval ? ` (${interval.map(printEnd).join(" to ")})` : ""}`;
  const rows = entries.flatMap((entry, row): Mark[] => {
    const color = entry.mark === "baseline" ? grey : colorAt(entry.mark === "own" ? 1 : 0);
    const paint = { color, title: describe(entry) };
    const ends = entry.interval?.map(x.scale) ?? [];
    return [
      { kind: "line", points: ends.map((end) => [end, y(row)]), width: 2, ...paint },
      ...ends.map((end): Mark => ({ kind: "line", points: [-4, 4].map((dy) => [end, y(row) + dy]), color })),
      { kind: "dot", at: [x.scale(entry.score), y(row)], radius: 4, hollow: entry.mark === "unofficial", ...paint },
      { kind: "text", at: [width - 2, y(row)], text: spellScore(entry.score, metric), anchor: "end" },
    ];
  });
  return {
    caption,
    description: `${metricTitle(metric)}. ${entries.slice(0, 10).map(describe).join("; ")}.`,
    width,
    height: frame.bottom + axisHeight,
    marks: [...drawX(x, frame), ...marks, ...rows.filter((mark) => mark.kind !== "line" || mark.points.length > 0)],
  };
}

function drawBars({ caption, unit, bars }: Bars, width: number): Figure {
  const { frame, y, marks } = namedRows(
    bars.map((bar) => bar.name),
    width,
  );
  const counts = bars.map((bar) => bar.count);
  const x = axis({ title: unit, type: "count", fromZero: true }, counts, [frame.left, frame.right], ticksAcross(width));
  const describe = ({ name, count }: (typeof bars)[number]): string => `${name}: ${formatNumber(count)}`;
  const rows = bars.flatMap((bar, row): Mark[] => {
    const [end, top, bottom] = [x.scale(bar.count), y(row) - 7, y(row) + 7];
    return [
      {
        kind: "area",
        points: [
          [frame.left, top],
          [end, top],
          [end, bottom],
          [frame.left, bottom],
        ],
        color: colorAt(0),
        title: describe(bar),
      },
      { kind: "text", at: [end + 6, y(row)], text: formatNumber(bar.count), anchor: "start" },
    ];
  });
  return {
    caption,
    description: `${unit}. ${bars.slice(0, 10).map(describe).join("; ")}.`,
    width,
    height: frame.bottom + axisHeight,
    marks: [...drawX(x, frame), ...marks, ...rows],
  };
}
