import type { Result } from "../values.ts";
import type { FileOptions, Kind } from "./options.ts";

const setMetrics = ["f1", "precision", "recall", "tp", "fp", "fn"] as const;
const accuracyMetrics = ["accuracy", "correct", "total"] as const;
export const candidateRanks = [1, 5, 10] as const;
export const furtherSetNames = ["geonames", "pluscodes", "snomed", "classification"] as const;
export const endToEndSets = ["ner", ...furtherSetNames] as const;

const answerMetrics = [...accuracyMetrics, ...candidateRanks.map((rank) => `accuracy_at_${rank}`)];
const distanceMetrics = ["mean_error_km", "median_error_km", "accuracy_at_161km", "auc"];

const metricsOfKind: Record<Kind, readonly string[]> = {
  mentions: setMetrics,
  "linked-mentions": setMetrics,
  "document-codes": setMetrics,
  "ranked-codes": ["map", ...setMetrics],
  "document-classes": [...accuracyMetrics, "macro_f1", ...setMetrics],
  "given-codes": answerMetrics,
  "given-classes": answerMetrics,
};

/** The metrics that can rank a board, the default first. Overlap is reported, and never ranks. */
export function primaryMetricsOf(options: FileOptions): readonly string[] {
  if (options.endToEnd) return ["average_f1", ...endToEndSets.map((set) => `${set}_f1`)];
  return [...metricsOfKind[options.kind], ...(options.places ? distanceMetrics : [])];
}

/** The metrics that each label has. */
export function labelMetricsOf({ kind }: FileOptions): readonly string[] {
  if (kind === "given-codes") return accuracyMetrics;
  return kind === "given-classes" ? [...accuracyMetrics, ...setMetrics] : setMetrics;
}

/** `PROTEINAS.f1` is the label and its metric. */
export function splitMetric(name: string): { label: string | undefined; metric: string } {
  const dot = name.lastIndexOf(".");
  return { label: dot < 0 ? undefined : name.slice(0, dot), metric: name.slice(dot + 1) };
}

export function lowerIsBetter(name: string): boolean {
  return ["mean_error_km", "median_error_km", "auc", "fp", "fn"].includes(splitMetric(name).metric);
}

/** A metric's value, or one label's. NaN if the result has no such metric. */
export function metricOf(result: Pick<Result, "metrics" | "labels">, name: string): number {
  const { label, metric } = splitMetric(name);
  const value = (label === undefined ? result.metrics : result.labels?.[label])?.[metric];
  return typeof value === "number" ? value : Number.NaN;
}
