import { range } from "d3-array";
import { type ChordSubgroup, chord } from "d3-chord";
import { pointRadial } from "d3-shape";
import { colorAt, type Figure, figureWidth, fitLabel, type Mark, type Point } from "./figure.ts";

const centre = figureWidth / 2;
const radius = 150;

function at(angle: number, distance: number): Point {
  const [x, y] = pointRadial(angle, distance);
  return [centre + x, centre + y];
}

const steps = (count: number): number[] => range(count + 1).map((step) => step / count);

function arc({ startAngle, endAngle }: Pick<ChordSubgroup, "startAngle" | "endAngle">, distance: number): Point[] {
  const span = endAngle - startAngle;
  return steps(Math.ceil(span * 20) + 1).map((share) => at(startAngle + span * share, distance));
}

/** A curve between two angles that bends towards the centre. */
function bow(from: number, to: number): Point[] {
  const [[x0, y0], [x1, y1]] = [pointRadial(from, radius), pointRadial(to, radius)];
  return steps(16).map((t) => [centre + (1 - t) ** 2 * x0 + t ** 2 * x1, centre + (1 - t) ** 2 * y0 + t ** 2 * y1]);
}

/** `counts` is symmetric, with zeros on its diagonal. A name that is paired with none is left out. */
export function chordChart({
  caption,
  names,
  counts,
}: {
  caption: string;
  names: string[];
  counts: number[][];
}): Figure {
  // The gap keeps the labels of two thin neighbours apart.
  const chords = chord().padAngle(0.08)(counts);
  const strongestLast = chords.toSorted((a, b) => a.source.value - b.source.value);
  const describe = ({ source, target }: (typeof chords)[number]): string =>
    `${names[source.index]} and ${names[target.index]}: ${source.value}`;
  const ribbons = strongestLast.map((one): Mark => {
    const { source, target } = one;
    const points = [
      ...arc(source, radius),
      ...bow(source.endAngle, target.startAngle),
      ...arc(target, radius),
      ...bow(target.endAngle, source.startAngle),
    ];
    return { kind: "area", points, color: colorAt(source.index), opacity: 0.55, title: describe(one) };
  });
  const rim = chords.groups.flatMap((group): Mark[] => {
    if (group.value === 0) return [];
    const title = names[group.index] ?? "";
    const angle = (group.startAngle + group.endAngle) / 2;
    const onLeft = angle > Math.PI;
    const points = [...arc(group, radius + 2), ...arc(group, radius + 12).reverse()];
    const text = fitLabel(title, centre - radius - 20);
    const rotate = (angle * 180) / Math.PI + (onLeft ? 90 : -90);
    return [
      { kind: "area", points, color: colorAt(group.index), title },
      { kind: "text", at: at(angle, radius + 17), text, anchor: onLeft ? "end" : "start", rotate, title },
    ];
  });
  const description = `${strongestLast.slice(-10).reverse().map(describe).join("; ")}.`;
  return { caption, description, width: figureWidth, height: figureWidth, marks: [...ribbons, ...rim] };
}
