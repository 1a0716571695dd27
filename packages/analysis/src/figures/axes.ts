import { extent } from "d3-array";
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import { fitLabel, isNarrow, labelWidth, type Mark } from "./figure.ts";

export interface AxisOptions {
  title: string;
  /** `count` has ticks at whole numbers only; `log` takes values from 1. */
  type?: "linear" | "count" | "log";
  fromZero?: boolean;
}

export interface Axis {
  title: string;
  scale: ScaleContinuousNumeric<number, number>;
  ticks: { value: number; text: string }[];
}

export interface Frame {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Room under a frame for its ticks and title. */
export const axisHeight = 44;

const narrowestSpan = 0.04;

/** About how many ticks fit side by side. */
export const ticksAcross = (width: number): number => (isNarrow(width) ? 3 : 6);

export function axis(options: AxisOptions, values: number[], range: [number, number], count = 6): Axis {
  const [least = 0, greatest = 1] = extent(options.fromZero ? [0, ...values] : values);
  if (options.type === "log") {
    const scale = scaleLog([1, Math.max(10, greatest * 1.1)], range);
    const ticks = scale.ticks().filter((value) => /^[125]0*$/.test(String(value)));
    return { ...options, scale, ticks: ticks.map((value) => ({ value, text: value.toLocaleString("en") })) };
  }
  // Values that hardly differ get room around them, lest a trifle fill the figure. A score gets none outside 0 to 1.
  const room =
    options.type === "count" ? Number(least === greatest) : Math.max(0, narrowestSpan - (greatest - least)) / 2;
  const high = greatest <= 1 && options.type !== "count" ? Math.min(1, greatest + room) : greatest + room;
  const scale = scaleLinear([Math.max(Math.min(0, least), least - room), high], range);
  if (options.type !== "count") scale.nice(count);
  const format = options.type === "count" ? scale.tickFormat(count, ",d") : scale.tickFormat(count);
  const ticks = scale.ticks(count).filter((value) => options.type !== "count" || Number.isInteger(value));
  return { ...options, scale, ticks: ticks.map((value) => ({ value, text: format(value) })) };
}

export function drawX({ scale, ticks, title }: Axis, { left, right, top, bottom }: Frame): Mark[] {
  return [
    ...ticks.flatMap(({ value, text }): Mark[] => [
      { kind: "line", points: [top, bottom].map((y) => [scale(value), y]), opacity: 0.15 },
      { kind: "text", at: [scale(value), bottom + 12], text, anchor: "middle", opacity: 0.75 },
    ]),
    { kind: "line", points: [left, right].map((x) => [x, bottom]), opacity: 0.5 },
    { kind: "text", at: [(left + right) / 2, bottom + 32], text: fitLabel(title, right - left), anchor: "middle" },
  ];
}

export function drawY({ scale, ticks, title }: Axis, { left, right, top, bottom }: Frame): Mark[] {
  return [
    ...ticks.flatMap(({ value, text }): Mark[] => [
      { kind: "line", points: [left, right].map((x) => [x, scale(value)]), opacity: 0.15 },
      { kind: "text", at: [left - 7, scale(value)], text, anchor: "end", opacity: 0.75 },
    ]),
    { kind: "text", at: [9, (top + bottom) / 2], text: fitLabel(title, bottom - top), anchor: "middle", rotate: -90 },
  ];
}

/** One row for each name. The names go down the left, or where that is too narrow, each above its row. */
export function namedRows(names: string[], width: number): { frame: Frame; y: (row: number) => number; marks: Mark[] } {
  const above = isNarrow(width);
  const rowHeight = above ? 40 : 20;
  const labels = names.map((name) => fitLabel(name, above ? width - 80 : 260));
  const left = above ? 16 : labels.reduce((widest, label) => Math.max(widest, labelWidth(label)), 20) + 14;
  const y = (row: number): number => (row + 1) * rowHeight - 4;
  return {
    frame: { left, right: width - 64, top: 4, bottom: 8 + names.length * rowHeight },
    y,
    marks: labels.map((text, row) => ({
      kind: "text",
      at: above ? [left, y(row) - 15] : [left - 10, y(row)],
      text,
      anchor: above ? "start" : "end",
      title: names[row],
    })),
  };
}
