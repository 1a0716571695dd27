export type { Figure } from "./figure.ts";
export { intervalChart } from "./row-charts.ts";
export { FigureView } from "./svg.tsx";
