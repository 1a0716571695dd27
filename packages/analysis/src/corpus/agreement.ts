import {
  answerColumn,
  codeKey,
  evaluate,
  givesMentions,
  type Metrics,
  prepareReference,
  type Released,
  type Source,
  UnusableInput,
} from "@goldrun/scoring";
import { mean, rollup, sum } from "d3-array";
import { sideOf } from "../errors/analyse-errors.ts";
import { diagnose } from "../errors/diagnose.ts";
import { offsetsOf } from "../errors/error-tables.ts";
import type { Finding, Verdict } from "../errors/finding.ts";
import { InputError } from "../input-error.ts";
import { metricColumn } from "../metric-columns.ts";
import { formatNumber, type Table } from "../tables/table.ts";

export interface Annotator {
  name: string;
  source: Source;
  /** Those that this annotator worked on. */
  documents: string[];
}

export interface PairAgreement {
  a: string;
  b: string;
  /** Only documents that both worked on are compared. */
  documents: number;
  documentsOfOne: number;
  metrics: Metrics;
  labels?: Record<string, Metrics>;
  /** `gold` is what `a` said, and `predicted` what `b` said. */
  disagreements: Finding[];
}

/** Cohen's kappa, over the items to which both gave one answer. */
function kappa(findings: Finding[], column: "code" | "class"): number | undefined {
  const both = findings.filter(({ gold, predicted }) => gold && predicted);
  const shares = (side: "gold" | "predicted"): Map<string, number> =>
    rollup(
      both,
      (some) => some.length / both.length,
      (one) => codeKey(one[side]?.[column] ?? ""),
    );
  const ofB = shares("predicted");
  const chance = sum(shares("gold"), ([answer, share]) => share * (ofB.get(answer) ?? 0));
  const observed = mean(both, ({ verdict }) => Number(verdict === "correct"));
  return observed === undefined || chance === 1 ? undefined : (observed - chance) / (1 - chance);
}

function comparePair(released: Released, a: Annotator, b: Annotator): PairAgreement[] {
  const ofB = new Set(b.documents);
  const shared = a.documents.filter((document) => ofB.has(document));
  if (shared.length === 0) return [];
  const documents = { name: "shared documents", bytes: new TextEncoder().encode(shared.join("\n")) };
  const reference = prepareReference({ released, gold: a.source, documents });
  const { result, problems } = evaluate(reference, b.source);
  if (!result) throw new UnusableInput("run", problems);
  const findings = diagnose(reference, b.source);
  const { options } = released;
  const hasOneAnswer =
    givesMentions(options) ||
    (options.kind === "document-classes" &&
      findings.length === shared.length &&
      findings.every((one) => one.gold && one.predicted));
  const chanceCorrected = hasOneAnswer ? kappa(findings, answerColumn(options) ?? "class") : undefined;
  return [
    {
      a: a.name,
      b: b.name,
      documents: shared.length,
      documentsOfOne: a.documents.length + b.documents.length - 2 * shared.length,
      metrics: { ...result.metrics, ...(chanceCorrected !== undefined && { kappa: chanceCorrected }) },
      labels: result.labels,
      disagreements: findings.filter(({ verdict }) => verdict !== "correct"),
    },
  ];
}

/** Scores each annotator against each other one, by the task's own rules. F1 is the same in both directions. */
export function agreement(released: Released, annotators: Annotator[]): PairAgreement[] {
  const pairs = annotators.flatMap((a, index) =>
    annotators.slice(index + 1).flatMap((b) => comparePair(released, a, b)),
  );
  if (pairs.length > 0) return pairs;
  const names = annotators.map(({ name, documents }) => `${name} has "${documents[0]}"`).join(", and ");
  throw new InputError(`No two annotators share a document: ${names}.`);
}

export function agreementTables(pairs: PairAgreement[]): Table[] {
  const wanted = ["f1", "overlap_f1", "average_f1", "accuracy", "kappa"];
  const metrics = wanted.filter((metric) => pairs.some((pair) => metric in pair.metrics));
  const means = metrics.map((metric) => mean(pairs, (pair) => pair.metrics[metric]) ?? null);
  const unshared = sum(pairs, (pair) => pair.documentsOfOne);
  const overall: Table = {
    caption: "Agreement between annotators",
    columns: [
      { header: "A" },
      { header: "B" },
      { header: "Documents", format: "integer" },
      { header: "Disagreements", format: "integer" },
      ...metrics.map((name) => metricColumn(name)),
    ],
    rows: [
      ...pairs.map((pair) => ({
        cells: [
          pair.a,
          pair.b,
          pair.documents,
          pair.disagreements.length,
          ...metrics.map((metric) => pair.metrics[metric] ?? null),
        ],
      })),
      ...(pairs.length > 1 ? [{ cells: ["Mean", "", null, null, ...means], mark: "total" as const }] : []),
    ],
    notes: unshared > 0 ? [`Left out, as only one of a pair names them: ${formatNumber(unshared)} documents.`] : [],
  };
  const labels = [...new Set(pairs.flatMap((pair) => Object.keys(pair.labels ?? {})))];
  const agreementOn = (label: string, pair: PairAgreement): number | null => {
    const { f1, accuracy, tp = 0, fp = 0, fn = 0, total = 0 } = pair.labels?.[label] ?? {};
    return tp + fp + fn + total > 0 ? (f1 ?? accuracy ?? null) : null;
  };
  const byLabel: Table = {
    caption: "Agreement on each label",
    columns: [
      { header: "Label", namesRow: true },
      ...pairs.map(({ a, b }) => ({ header: `${a} and ${b}`, format: "score" as const })),
    ],
    rows: labels.map((label) => ({ cells: [label, ...pairs.map((pair) => agreementOn(label, pair))] })),
  };
  return labels.length > 1 ? [overall, byLabel] : [overall];
}

const differences: Record<Verdict, string> = {
  correct: "None",
  missed: "Only A",
  spurious: "Only B",
  "wrong-boundary": "Boundary",
  "wrong-label": "Label",
  "wrong-code": "Code",
  "wrong-class": "Class",
};

export function disagreementsTable(pairs: PairAgreement[]): Table {
  return {
    caption: "Disagreements",
    columns: ["A", "B", "Document", "Offsets", "Difference", "A says", "B says"].map((header) => ({ header })),
    rows: pairs.flatMap(({ a, b, disagreements }) =>
      disagreements.map((one) => ({
        cells: [
          a,
          b,
          one.document,
          offsetsOf(one),
          differences[one.verdict],
          sideOf(one, one.gold),
          sideOf(one, one.predicted),
        ],
      })),
    ),
    empty: "None.",
  };
}
