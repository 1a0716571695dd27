import { range } from "d3-array";
import { formatNumber } from "../tables/table.ts";
import { type Axis, type AxisOptions, axis, axisHeight, drawX, drawY, type Frame, ticksAcross } from "./axes.ts";
import {
  colorAt,
  type Figure,
  fitLabel,
  grey,
  inBothWidths,
  isNarrow,
  type Mark,
  type Point,
  palette,
} from "./figure.ts";

export interface Series {
  name: string;
  points: { x: number; y: number; name?: string; hollow?: boolean }[];
}

interface Plot {
  width: number;
  frame: Frame;
  x: Axis;
  y: Axis;
}

const legendWidth = 160;
const seriesColor = (index: number): string => (index < palette.length ? colorAt(index) : grey);

function plot(series: Series[], xOptions: AxisOptions, yOptions: AxisOptions, width: number, height: number): Plot {
  const besideIt = series.length > 1 && !isNarrow(width) ? legendWidth : 20;
  const frame = { left: 64, right: width - besideIt, top: 20, bottom: height };
  const values = (side: "x" | "y"): number[] => series.flatMap(({ points }) => points.map((point) => point[side]));
  return {
    width,
    frame,
    x: axis(xOptions, values("x"), [frame.left, frame.right], ticksAcross(width)),
    y: axis(yOptions, values("y"), [frame.bottom, frame.top]),
  };
}

/** Beside the plot, or where that is too narrow, under it. */
function legend(series: Series[], { width, frame }: Plot): { marks: Mark[]; bottom: number } {
  if (series.length < 2) return { marks: [], bottom: 0 };
  const names = series.slice(0, palette.length + 1).map(({ name }) => name);
  if (series.length > names.length) names[palette.length] = `${series.length - palette.length} others`;
  const [left, top] = isNarrow(width) ? [frame.left - 16, frame.bottom + axisHeight] : [frame.right, frame.top];
  const marks = names.flatMap((name, index): Mark[] => {
    const y = top + 8 + index * 20;
    return [
      { kind: "dot", at: [left + 20, y], radius: 4, color: seriesColor(index) },
      { kind: "text", at: [left + 30, y], text: fitLabel(name, width - left - 32), anchor: "start", title: name },
    ];
  });
  return { marks, bottom: top + names.length * 20 };
}

function describe(series: Series, point: Series["points"][number], { x, y }: Plot): string {
  return `${point.name ?? series.name}: ${x.title} ${formatNumber(point.x)}, ${y.title} ${formatNumber(point.y)}`;
}

/** The first series is drawn last, so that nothing covers it. */
function draw(caption: string, series: Series[], area: Plot, style: { lines: boolean; behind?: Mark[] }): Figure {
  const { width, frame, x, y } = area;
  const key = legend(series, area);
  const place = (point: { x: number; y: number }): Point => [x.scale(point.x), y.scale(point.y)];
  const layers = series.map((one, index): Mark[] => {
    const color = seriesColor(index);
    const radius = style.lines ? (one.points.length > 30 ? 1.5 : 3) : 4;
    const line: Mark[] = style.lines ? [{ kind: "line", points: one.points.map(place), color, width: 1.5 }] : [];
    return line.concat(
      one.points.map((point) => {
        const title = describe(one, point, area);
        return { kind: "dot", at: place(point), radius, color, hollow: point.hollow, title };
      }),
    );
  });
  const firsts = series
    .slice(0, 10)
    .flatMap((one) => one.points.slice(0, 1).map((point) => describe(one, point, area)));
  return {
    caption,
    description: `${y.title} against ${x.title}. ${firsts.join("; ")}.`,
    width,
    height: Math.max(frame.bottom + axisHeight, key.bottom),
    marks: [drawX(x, frame), drawY(y, frame), style.behind ?? [], ...layers.reverse(), key.marks].flat(),
  };
}

export function lineChart(chart: { caption: string; x: AxisOptions; y: AxisOptions; series: Series[] }): Figure {
  const { caption, series, x, y } = chart;
  return inBothWidths((width) => draw(caption, series, plot(series, x, y, width, 260), { lines: true }));
}

/** The curve along which precision and recall give one F1, as far as it lies in the plot. */
function curveOfF1(f1: number, text: string, { x, y, frame }: Plot): Mark[] {
  const [leastRecall = 0, mostRecall = 1] = x.scale.domain();
  const [leastPrecision = 0, mostPrecision = 1] = y.scale.domain();
  const partner = (value: number): number => (2 * value > f1 ? (f1 * value) / (2 * value - f1) : Infinity);
  const from = Math.max(leastRecall, partner(mostPrecision));
  const to = Math.min(mostRecall, partner(leastPrecision));
  if (!(f1 > 0 && to > from)) return [];
  const at = (share: number): Point => {
    const recall = from + (to - from) * share ** 2;
    return [x.scale(recall), y.scale(partner(recall))];
  };
  const [[left, top], [right, bottom]] = [at(0), at(1)];
  if (Math.hypot(right - left, bottom - top) < 100) return [];
  // Above the frame, where no run can be, unless the curve comes in at the side.
  const label: Point = top < frame.top + 1 ? [left - 4, top - 11] : [left + 8, top - 4];
  return [
    { kind: "line", points: range(41).map((step) => at(step / 40)), dashed: true, opacity: 0.35 },
    { kind: "text", at: label, text: `F1 ${text}`, anchor: "start", opacity: 0.6 },
  ];
}

/** Each point's `x` is recall and its `y` precision. Dashed curves join points of equal F1. */
export function precisionRecallChart({ caption, series }: { caption: string; series: Series[] }): Figure {
  return inBothWidths((width) => {
    const area = plot(series, { title: "Recall" }, { title: "Precision" }, width, 340);
    const [[r0 = 0, r1 = 1], [p0 = 0, p1 = 1]] = [area.x.scale.domain(), area.y.scale.domain()];
    const corners = [(2 * r0 * p0) / (r0 + p0 || 1), (2 * r1 * p1) / (r1 + p1 || 1)];
    const behind = axis({ title: "F1" }, corners, [0, 1], ticksAcross(width)).ticks.flatMap(({ value, text }) =>
      curveOfF1(value, text, area),
    );
    return draw(caption, series, area, { lines: false, behind });
  });
}
