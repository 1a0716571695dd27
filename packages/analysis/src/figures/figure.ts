import { plainText, textWidth } from "../tables/plain-text.ts";

export type Point = [x: number, y: number];

interface Paint {
  /** `#rrggbb`; with none, the colour of the surrounding text. */
  color?: string;
  opacity?: number;
  /** Shown on hover, where there is a pointer. */
  title?: string;
}

export type Mark = Paint &
  (
    | { kind: "line"; points: Point[]; width?: number; dashed?: boolean }
    | { kind: "area"; points: Point[] }
    | { kind: "dot"; at: Point; radius: number; hollow?: boolean }
    | { kind: "text"; at: Point; text: string; anchor: "start" | "middle" | "end"; rotate?: number }
  );

/** A drawing as a plain value, with y running down. Text is centred vertically on its point. */
export interface Figure {
  caption: string;
  /** What it shows, for those who cannot see it. */
  description: string;
  width: number;
  height: number;
  marks: Mark[];
  /** The same, laid out for a phone. Only a page shows it. */
  narrow?: Figure;
}

export const figureWidth = 640;
const narrowWidth = 320;

export const isNarrow = (width: number): boolean => width < figureWidth;

export function inBothWidths(draw: (width: number) => Figure): Figure {
  return { ...draw(figureWidth), narrow: draw(narrowWidth) };
}

export const fontSize = 12;

/** Mid-tones, each with a contrast of at least 3 against both white and near-black. */
export const palette = ["#2f7ed8", "#d1700c", "#1b9470", "#c8489b", "#8a6fd6", "#a08800", "#d64545", "#1596ab"];
export const grey = "#868e96";

export function colorAt(index: number): string {
  return palette[index % palette.length] ?? grey;
}

/** An upper estimate, since no font can be measured here. */
export function labelWidth(text: string): number {
  const capitals = text.match(/[\p{Lu}mw@%&<>#+=]/gu)?.length ?? 0;
  return (textWidth(text) * 0.54 + capitals * 0.24) * fontSize;
}

/** Cuts the middle out of a label that is too wide: runs' names tend to differ at their ends. */
export function fitLabel(text: string, width: number): string {
  const characters = [...plainText(text)];
  if (labelWidth(characters.join("")) <= width) return characters.join("");
  for (let kept = Math.min(characters.length - 1, Math.ceil(width / 4)); kept > 2; kept--) {
    const tail = Math.ceil(kept / 3);
    const cut = `${characters.slice(0, kept - tail).join("")}…${characters.slice(-tail).join("")}`;
    if (labelWidth(cut) <= width) return cut;
  }
  return "…";
}

export const rounded = (value: number): number => Math.round(value * 100) / 100;
