import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { plainText } from "../tables/plain-text.ts";
import { type Figure, fontSize, type Mark, type Point, rounded } from "./figure.ts";

const listed = (points: Point[]): string => points.map((point) => point.map(rounded).join(",")).join(" ");

function Drawn({ mark }: { mark: Mark }): VNode {
  const { color = "currentColor", opacity } = mark;
  const title = mark.title && <title>{plainText(mark.title)}</title>;
  if (mark.kind === "line") {
    const stroke = { stroke: color, "stroke-width": mark.width, "stroke-dasharray": mark.dashed ? "4 3" : undefined };
    return (
      <polyline points={listed(mark.points)} fill="none" opacity={opacity} {...stroke}>
        {title}
      </polyline>
    );
  }
  if (mark.kind === "area") {
    return (
      <polygon points={listed(mark.points)} fill={color} opacity={opacity}>
        {title}
      </polygon>
    );
  }
  const [x, y] = mark.at.map(rounded);
  if (mark.kind === "dot") {
    const paint = mark.hollow ? { fill: "transparent", stroke: color, "stroke-width": 1.5 } : { fill: color };
    return (
      <circle cx={x} cy={y} r={mark.radius} opacity={opacity} {...paint}>
        {title}
      </circle>
    );
  }
  const transform = mark.rotate ? `rotate(${rounded(mark.rotate)} ${x} ${y})` : undefined;
  return (
    <text x={x} y={y} dy="0.34em" text-anchor={mark.anchor} transform={transform} fill={color} opacity={opacity}>
      {plainText(mark.text)}
      {title}
    </text>
  );
}

/** Only presentation attributes, so that it passes a content security policy which forbids inline styles. */
function Svg({ figure, standalone, look }: { figure: Figure; standalone?: boolean; look?: string }): VNode {
  const { width, height } = figure;
  const ownLook = standalone ? { color: "#1f2328" } : {};
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      class={look}
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      height={height}
      font-size={fontSize}
      font-family="Helvetica, Arial, sans-serif"
      role="img"
      aria-label={plainText(figure.caption)}
      {...ownLook}
    >
      <desc>{plainText(figure.description)}</desc>
      {standalone && <rect width={width} height={height} fill="#fff" />}
      {figure.marks.map((mark) => (
        <Drawn mark={mark} />
      ))}
    </svg>
  );
}

/** Takes the page's text colour. Its style sheet shows either `svg.wide` or `svg.narrow`. */
export function FigureView({ figure }: { figure: Figure }): VNode {
  return (
    <figure class="figure-view">
      <Svg figure={figure} look={figure.narrow && "wide"} />
      {figure.narrow && <Svg figure={figure.narrow} look="narrow" />}
      <figcaption>{figure.caption}</figcaption>
    </figure>
  );
}

/** The text of an `.svg` file. */
export function toSvg(figure: Figure): string {
  return `${renderToString(<Svg figure={figure} standalone />)}\n`;
}
