export { chordChart } from "./chord-chart.ts";
export type { Figure } from "./figure.ts";
export { figureToLatex } from "./latex.ts";
export { barChart, type IntervalEntry, intervalChart } from "./row-charts.ts";
export { FigureView, toSvg } from "./svg.tsx";
export { lineChart, precisionRecallChart, type Series } from "./xy-charts.ts";
