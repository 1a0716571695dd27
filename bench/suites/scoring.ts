import type { Bench } from "../harness.ts";
import { bratZip, GOLD_ROWS, linkingTables, mentionTable, overDocuments } from "../scoring-inputs.ts";

export default async function scoring(bench: Bench): Promise<void> {
  const score = (as: string, gold: string, run: string): string[] => [
    "score",
    "--as",
    as,
    "--gold",
    gold,
    "--run",
    run,
    "--json",
  ];

  const gold = bench.file("gold.tsv", mentionTable(GOLD_ROWS, overDocuments, "gold"));
  for (const [title, rows, goal] of [
    ["3,000 rows", 3000, { units: 3.6 }],
    ["33,000 rows, most of them background", 33_000, { units: 5 }],
    ["330,000 rows, most of them background", 330_000, { units: 18, mebibytes: 200 }],
  ] as const) {
    const run = bench.file("run.tsv", mentionTable(rows, overDocuments, "run"));
    await bench.command(title, score("symptemist/ner", gold, run), { goal });
  }

  const bratGold = bench.file("gold.zip", bratZip(250, "gold"));
  const bratRun = bench.file("run.zip", bratZip(3751, "run"));
  await bench.command("a zip of 3,751 BRAT files", score("pharmaconer/ner", bratGold, bratRun), { goal: { units: 6 } });

  const linking = linkingTables(2000, 150_000);
  const linked = bench.file("linked.tsv", linking.gold);
  const sliced = [
    ...score("symptemist/linking", linked, linked),
    "--codes",
    bench.file("terms.tsv", linking.gazetteer),
  ];
  await bench.command("slices of 2,000 mentions by 150,000 terms", sliced, { goal: { units: 40 }, runs: 3 });
}
