import type { Bench, Goal, Measurement } from "../harness.ts";
import { allOverlapping, GOLD_ROWS, inOneDocument, mentionTable, overDocuments } from "../scoring-inputs.ts";

/** Ten times the rows may take twelve times the time and the memory. */
export default async function scoringGrowth(bench: Bench): Promise<void> {
  for (const [title, spread, isAllScored] of [
    ["most of them background", overDocuments, false],
    ["as many in the gold, in one document", inOneDocument, true],
    ["as many in the gold, all overlapping", allOverlapping, true],
  ] as const) {
    const measure = (rows: number, goal: Goal): Promise<Measurement> => {
      const gold = bench.file("gold.tsv", mentionTable(isAllScored ? rows : GOLD_ROWS, spread, "gold"));
      const run = bench.file("run.tsv", mentionTable(rows, spread, "run"));
      const args = ["score", "--as", "symptemist/ner", "--gold", gold, "--run", run, "--json"];
      return bench.command(`${rows.toLocaleString("en")} rows, ${title}`, args, { goal, runs: 2 });
    };
    const { seconds, mebibytes = 0 } = await measure(330_000, {});
    await measure(3_300_000, { seconds: 12 * seconds, mebibytes: 12 * mebibytes });
  }
}
