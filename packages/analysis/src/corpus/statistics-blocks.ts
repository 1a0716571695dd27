import { chordChart } from "../figures/chord-chart.ts";
import { barChart } from "../figures/row-charts.ts";
import { lineChart } from "../figures/xy-charts.ts";
import type { Block } from "../report/document.ts";
import { countColumn, formatNumber, type Table } from "../tables/table.ts";
import type { CorpusStatistics, SplitCounts } from "./statistics.ts";

const measures = {
  documents: "Documents",
  sentences: "Sentences",
  tokens: "Tokens",
  mentions: "Annotations",
  distinctMentions: "Distinct mentions",
  distinctCodes: "Distinct codes",
} as const;
type Measure = keyof typeof measures;

function shownMeasures(splits: SplitCounts[]): Measure[] {
  return (Object.keys(measures) as Measure[]).filter((measure) => splits.some((split) => split[measure]));
}

function splitsTable(splits: SplitCounts[]): Table {
  const shown = shownMeasures(splits);
  const repeats = splits.at(-1)?.repeats ?? 0;
  return {
    caption: "The corpus",
    columns: [{ header: "Split", namesRow: true }, ...shown.map((measure) => countColumn(measures[measure]))],
    rows: splits.map((split, index) => ({
      cells: [split.name, ...shown.map((measure) => split[measure])],
      mark: index > 0 && index === splits.length - 1 ? "total" : undefined,
    })),
    notes: [
      ...(shown.includes("tokens")
        ? ["Sentences and tokens follow Unicode's rules; a punctuation mark is a token."]
        : []),
      ...(repeats > 0 ? [`Rows that repeat another count once: there are ${formatNumber(repeats)}.`] : []),
    ],
  };
}

function labelTables(splits: SplitCounts[]): Block[] {
  const labels = splits.at(-1)?.labels.map(({ label }) => label) ?? [];
  if (labels.length < 2) return [];
  const countsOf = (split: SplitCounts, label: string): SplitCounts["labels"][number] | undefined =>
    split.labels.find((one) => one.label === label);
  const shown = shownMeasures(splits).filter((measure) => measure !== "sentences" && measure !== "tokens");
  const distribution: Table = {
    caption: "Annotations of each label",
    columns: [{ header: "Label", namesRow: true }, ...splits.map((split) => countColumn(split.name))],
    rows: labels.map((label) => ({ cells: [label, ...splits.map((split) => countsOf(split, label)?.mentions ?? 0)] })),
  };
  const details: Table = {
    caption: "Each label in each split",
    columns: [
      { header: "Label", namesRow: true },
      { header: "Split" },
      ...shown.map((measure) => countColumn(measures[measure])),
    ],
    rows: labels.flatMap((label) =>
      splits.map((split) => ({
        cells: [label, split.name, ...shown.map((measure) => countsOf(split, label)?.[measure] ?? 0)],
      })),
    ),
  };
  return [
    { name: "labels", table: distribution },
    { name: "labels-by-split", table: details },
  ];
}

function mentionBlocks({ frequencies, topMentions }: CorpusStatistics): Block[] {
  if (topMentions.length === 0) return [];
  // The ends of each run of equal counts draw the same line as all its points.
  const points = frequencies.flatMap((y, at) =>
    frequencies[at - 1] === y && frequencies[at + 1] === y ? [] : { x: at + 1, y },
  );
  const zipf = lineChart({
    caption: `Frequency against rank for the ${formatNumber(frequencies.length)} distinct mentions (Zipf plot)`,
    x: { title: "Rank", type: "log" },
    y: { title: "Frequency", type: "log" },
    series: [{ name: "Mentions", points }],
  });
  const caption = "The most frequent mentions";
  const bars = topMentions.map(({ text, count }) => ({ name: text, count }));
  const columns = [{ header: "Mention", namesRow: true }, countColumn("Count"), countColumn("Documents")];
  const rows = topMentions.map(({ text, count, documents }) => ({ cells: [text, count, documents] }));
  return [
    { name: "zipf", figure: zipf },
    { name: "frequent-mentions", table: { caption, columns, rows } },
    { name: "frequent-mentions-chart", figure: barChart({ caption, unit: "Mentions", bars }) },
  ];
}

function codeBlocks({ topCodes }: CorpusStatistics): Block[] {
  if (topCodes.length === 0) return [];
  const table: Table = {
    caption: "The most frequent codes",
    columns: [
      { header: "Code", namesRow: true },
      { header: "Term or commonest mention" },
      countColumn("Count"),
      countColumn("Documents"),
    ],
    rows: topCodes.map(({ code, text, count, documents }) => ({ cells: [code, text, count, documents] })),
  };
  return [{ name: "frequent-codes", table }];
}

function coMentionBlocks({ coMentions: { of, names, counts } }: CorpusStatistics): Block[] {
  const pairs = counts
    .flatMap((row, a) =>
      row.slice(a + 1).map((count, step) => ({ a: names[a] ?? "", b: names[a + 1 + step] ?? "", count })),
    )
    .filter(({ count }) => count > 0)
    .sort((one, other) => other.count - one.count);
  if (pairs.length === 0) return [];
  const caption = `Co-mentions among the ${names.length} most frequent ${of}`;
  const table: Table = {
    caption,
    columns: [{ header: "One" }, { header: "The other" }, countColumn("Documents with both")],
    rows: pairs.slice(0, 10).map(({ a, b, count }) => ({ cells: [a, b, count] })),
  };
  const figure = chordChart({
    caption: `${caption}. A ribbon's width is the number of documents with both.`,
    names,
    counts,
  });
  return [
    { name: "co-mentions", table },
    { name: "co-mentions-chart", figure },
  ];
}

export function statisticsBlocks(statistics: CorpusStatistics): Block[] {
  return [
    { name: "splits", table: splitsTable(statistics.splits) },
    ...labelTables(statistics.splits),
    ...mentionBlocks(statistics),
    ...codeBlocks(statistics),
    ...coMentionBlocks(statistics),
  ];
}
