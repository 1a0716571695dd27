import { byName, ratio } from "@goldrun/scoring";
import { sum } from "d3-array";
import { type Column, countColumn, type Table } from "../tables/table.ts";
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

/** With more, the labels' names as headers would make the table wider than a page. */
const mostNamed = 4;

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
  const inGold = labelsOf("gold");
  const isNumbered = labels.length > mostNamed;
  const nameOf = (label: string): string => (isNumbered ? `${labels.indexOf(label) + 1} ${label}` : label);
  const countOf = (
    some: typeof confusion,
    gold: string | null,
    fits: (one: (typeof confusion)[number]) => boolean,
  ): number => sum(some, (one) => (one.gold === gold && fits(one) ? one.count : 0));
  const predicted = (gold: string | null): number[] =>
    labels.map((label) => countOf(inGrid, gold, (one) => one.predicted === label));
  const hasSpurious = confusion.some((one) => one.gold === null);
  const onlyPredicted = isNumbered ? labels.slice(inGold.length).map(nameOf) : [];
  const grid: Table = {
    caption: "Confusion table",
    columns: [
      { header: "Gold", namesRow: true },
      ...labels.map((label, at) => countColumn(isNumbered ? `${at + 1}` : label, "Predicted")),
    ],
    rows: [
      ...inGold.map((label) => ({ cells: [nameOf(label), ...predicted(label)] })),
      ...(hasSpurious ? [{ cells: ["Not in the gold", ...predicted(null)], mark: "total" as const }] : []),
    ],
    notes: onlyPredicted.length > 0 ? [`Labels that only the run has: ${onlyPredicted.join(", ")}.`] : [],
    dense: isNumbered,
  };
  const others: Table = {
    caption: "Other errors, by the gold's label",
    columns: [{ header: "Gold", namesRow: true }, ...apart.map((verdict) => countColumn(verdictNames[verdict]))],
    rows: inGold.map((label) => ({
      cells: [label, ...apart.map((verdict) => countOf(confusion, label, (one) => one.verdict === verdict))],
    })),
  };
  return apart.length > 0 ? [grid, others] : [grid];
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
