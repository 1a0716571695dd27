import { byName, ratio } from "@goldrun/scoring";
import { sum } from "d3-array";
import type { Column, Table } from "../tables/table.ts";
import { countColumn } from "../tables/table.ts";
import { type Breakdown, type ErrorSummary, sideOf } from "./analyse-errors.ts";
import { type Finding, type Verdict, verdictNames } from "./finding.ts";

function kindsTable({ counts, given }: ErrorSummary): Table {
  const kinds = (Object.keys(counts) as Verdict[]).filter((verdict) => counts[verdict] > 0);
  const errors = sum(kinds, (verdict) => (verdict === "correct" ? 0 : counts[verdict]));
  return {
    caption: "Kinds of error",
    columns: [
      { header: "Outcome", namesRow: true },
      countColumn("Count"),
      { header: "Share of errors", format: "percent" },
    ],
    rows: kinds.map((verdict) => ({
      cells: [verdictNames[verdict], counts[verdict], verdict === "correct" ? null : counts[verdict] / errors],
    })),
    notes: given ? [] : ["Each wrong boundary, label or code is one false positive and one false negative."],
  };
}

function confusionTables({ confusion }: ErrorSummary): Table[] {
  if (confusion.length === 0) return [];
  const labelsOf = (side: "gold" | "predicted"): string[] =>
    [...new Set(confusion.flatMap((one) => one[side] ?? []))].sort(byName);
  const labels = [...new Set([...labelsOf("gold"), ...labelsOf("predicted")])];
  const apart = (["wrong-boundary", "wrong-code", "missed"] as const).filter((verdict) =>
    confusion.some((one) => one.verdict === verdict),
  );
  const inGrid = confusion.filter((one) => !apart.some((verdict) => verdict === one.verdict));
  if (labels.length > 20) {
    const swaps = inGrid.filter((one) => one.gold && one.gold !== one.predicted).slice(0, 20);
    const rows = swaps.map(({ gold, predicted, count }) => ({ cells: [gold, predicted, count] }));
    return [
      {
        caption: "The commonest confusions",
        columns: [{ header: "Gold" }, { header: "Predicted" }, countColumn("Count")],
        rows,
        empty: "None.",
      },
    ];
  }
  const row = (gold: string | null): (number | null)[] => [
    ...apart.map((verdict) =>
      gold === null ? null : sum(confusion, (one) => (one.gold === gold && one.verdict === verdict ? one.count : 0)),
    ),
    ...labels.map((label) => sum(inGrid, (one) => (one.gold === gold && one.predicted === label ? one.count : 0))),
  ];
  return [
    {
      caption: "Confusion table",
      columns: [
        { header: "Gold", namesRow: true },
        ...apart.map((verdict) => countColumn(verdictNames[verdict])),
        ...labels.map((label) => countColumn(label, "Predicted")),
      ],
      rows: [
        ...labelsOf("gold").map((label) => ({ cells: [label, ...row(label)] })),
        ...(confusion.some((one) => one.gold === null)
          ? [{ cells: ["Not in the gold", ...row(null)], mark: "total" as const }]
          : []),
      ],
    },
  ];
}

function breakdownTables(caption: string, parts: Breakdown[], given: boolean): Table[] {
  if (parts.length === 0) return [];
  const scored = (header: string): Column => ({ header, format: "score" });
  const columns = given
    ? [scored("Accuracy")]
    : [countColumn("Predicted"), ...["Precision", "Recall", "F1"].map(scored)];
  const rows = parts.map(({ name, gold, predicted, correct, precision, recall }) => ({
    cells: [
      name,
      gold,
      correct,
      ...(given ? [recall] : [predicted, precision, recall, ratio(2 * correct, gold + predicted)]),
    ],
  }));
  return [
    {
      caption,
      columns: [{ header: "Items", namesRow: true }, countColumn("Gold"), countColumn("Correct"), ...columns],
      rows,
    },
  ];
}

/** The summary of a run's errors, with its `top` most frequent. */
export function errorTables(analysis: ErrorSummary, top = 15): Table[] {
  const frequent: Table = {
    caption: "The most frequent errors",
    columns: [{ header: "Error" }, { header: "Gold" }, { header: "Predicted" }, countColumn("Count")],
    rows: analysis.frequent
      .slice(0, top)
      .map(({ verdict, gold, predicted, count }) => ({ cells: [verdictNames[verdict], gold, predicted, count] })),
    empty: "The run has no errors.",
  };
  return [
    kindsTable(analysis),
    ...confusionTables(analysis),
    frequent,
    ...breakdownTables("By the length of the mention", analysis.byLength, analysis.given),
    ...breakdownTables("By whether it is in the training data", analysis.bySeen, analysis.given),
  ];
}

/** Every error among `findings`, one a row. `linkTo` gives the address of a document's page. */
export function findingsTable(findings: Finding[], linkTo?: (document: string) => string | undefined): Table {
  return {
    caption: "Every error",
    columns: [
      { header: "Document" },
      { header: "Offsets" },
      { header: "Error" },
      { header: "Gold" },
      { header: "Predicted" },
    ],
    rows: findings
      .filter(({ verdict }) => verdict !== "correct")
      .map((one) => ({
        cells: [
          { value: one.document, href: linkTo?.(one.document) },
          offsetsOf(one),
          verdictNames[one.verdict],
          sideOf(one, one.gold),
          sideOf(one, one.predicted),
        ],
      })),
    empty: "The run has no errors.",
  };
}

export function offsetsOf({ gold, predicted }: Pick<Finding, "gold" | "predicted">): string | null {
  const { start, end } = gold ?? predicted ?? {};
  return start === undefined ? null : `${start} to ${end}`;
}

export function documentsTable(
  counts: ErrorSummary["documents"],
  linkTo?: (document: string) => string | undefined,
): Table {
  return {
    caption: "Documents, by their number of errors",
    columns: [{ header: "Document", namesRow: true }, countColumn("Correct"), countColumn("Errors")],
    rows: counts.map(({ document, correct, errors }) => ({
      cells: [{ value: document, href: linkTo?.(document) }, correct, errors],
    })),
  };
}
