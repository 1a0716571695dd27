import { latexCaption, latexText } from "../tables/latex-text.ts";
import { type Figure, fontSize, type Mark, type Point, rounded } from "./figure.ts";

/** PDF's operators have no transparency without a page resource, so a colour is mixed with the white of the paper. */
function channels({ color = "#000000", opacity = 1 }: Mark): number[] {
  return [1, 3, 5].map((at) => rounded(1 - opacity * (1 - Number.parseInt(color.slice(at, at + 2), 16) / 255)));
}

function operators(mark: Exclude<Mark, { kind: "text" }>, place: (point: Point) => number[]): string {
  const color = channels(mark).join(" ");
  const path = (points: Point[]): string =>
    points.map((point, index) => `${place(point).join(" ")} ${index === 0 ? "m" : "l"}`).join(" ");
  if (mark.kind === "area") return `${color} rg ${path(mark.points)} f`;
  if (mark.kind === "line") {
    return `${color} RG ${mark.width ?? 1} w ${mark.dashed ? "[4 3] 0 d " : ""}${path(mark.points)} S`;
  }
  // A line of no length with round ends is a disc.
  const disc = (radius: number): string => `1 J ${2 * radius} w ${path([mark.at, mark.at])} S`;
  return `${color} RG ${mark.hollow ? `${disc(mark.radius + 0.75)} 1 G ${disc(mark.radius - 0.75)}` : disc(mark.radius)}`;
}

function label(mark: Extract<Mark, { kind: "text" }>, place: (point: Point) => number[]): string {
  const side = { start: "[l]", middle: "", end: "[r]" }[mark.anchor];
  const text = `\\textcolor[rgb]{${channels(mark)}}{${latexText(mark.text)}}`;
  const box = `\\smash{\\raisebox{-0.34em}{\\makebox[0pt]${side}{${text}}}}`;
  return `\\put(${place(mark.at)}){${mark.rotate ? `\\rotatebox{${rounded(-mark.rotate)}}{${box}}` : box}}`;
}

/**
 * A float for pdflatex that draws itself with PDF's own operators, so it needs no converter and no drawing package:
 * only `graphicx` and `color`. Its labels are set in the document's sans-serif font.
 */
export function figureToLatex(figure: Figure, options: { label?: string } = {}): string {
  const { width, height, marks } = figure;
  const place = ([x, y]: Point): number[] => [rounded(x), rounded(height - y)];
  const size = height > width * 1.3 ? "{!}{0.85\\textheight}" : "{0.9\\linewidth}{!}";
  return [
    "\\begin{figure}[!htbp]",
    `\\centering\\resizebox${size}{\\setlength{\\unitlength}{1bp}\\sffamily\\fontsize{${fontSize}}{${fontSize}}\\selectfont`,
    `\\begin{picture}(${width},${height})`,
    "\\put(0,0){\\pdfliteral{",
    ...marks.flatMap((mark) => (mark.kind === "text" ? [] : `q 1 j ${operators(mark, place)} Q`)),
    "}}",
    ...marks.flatMap((mark) => (mark.kind === "text" ? label(mark, place) : [])),
    "\\end{picture}}",
    latexCaption([figure.caption], options.label && `fig:${options.label}`),
    "\\end{figure}\n",
  ].join("\n");
}
