import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Campaign, inventCampaign, RUNS_A_TEAM } from "../campaign.ts";
import { Growth, SIZES } from "../growth.ts";
import type { Bench } from "../harness.ts";
import { timeGoldrun, timeNode } from "../timing.ts";

const LIBRARY = fileURLToPath(new URL("../library.mjs", import.meta.url));

/** By its title, each offline command's arguments. */
function commandsOn(bench: Bench, campaign: Campaign): Record<string, string[]> {
  const { slug, folder, gold, texts, train, trainTexts, codes, runs } = campaign;
  const [run = "", other = ""] = runs;
  const oneOfEachTeam = runs.filter((_, index) => index % RUNS_A_TEAM === 0);
  const lines = runs.map((path, index) => `${path}\tteam-${Math.floor(index / RUNS_A_TEAM)}\n`);
  const listed = bench.file(`${slug}/runs.tsv`, `file\tteam\n${lines.join("")}`);
  const out = (name: string): string[] => ["--out", join(folder, name)];
  const [finding, linking] = [
    ["--as", "symptemist/ner", "--texts", texts],
    ["--as", "symptemist/linking"],
  ];
  const board = [...finding, "--gold", gold];
  const learning = ["--train", train, "--train-texts", trainTexts, ...out("baseline.tsv")];
  const baselines = (names: string[], inputs: string[]): Record<string, string[]> =>
    Object.fromEntries(names.map((name) => [`baseline ${name}`, ["baseline", name, ...inputs, ...learning]]));
  return {
    score: ["score", ...board, "--run", run],
    "score, linking with slices": [
      "score",
      ...linking,
      "--gold",
      gold,
      "--run",
      gold,
      "--codes",
      codes,
      "--train",
      train,
    ],
    validate: ["validate", ...finding, "--run", run],
    compare: ["compare", ...board, ...runs],
    combine: ["combine", ...board, "--votes", "2", ...out("voted.tsv"), ...oneOfEachTeam],
    "errors, of a run": ["errors", ...board, ...out("errors"), run],
    "errors, across teams": ["errors", ...board, ...oneOfEachTeam],
    report: ["report", ...board, "--runs", listed, ...out("report")],
    "corpus stats": ["corpus", "stats", ...finding, gold],
    "corpus agreement": ["corpus", "agreement", ...finding, run, other],
    "corpus convert, to CoNLL": ["corpus", "convert", ...finding, ...out("gold.conll"), gold],
    "corpus convert, from CoNLL": ["corpus", "convert", ...finding, ...out("back.tsv"), join(folder, "gold.conll")],
    "corpus convert, to BRAT": ["corpus", "convert", ...finding, "--to", "brat", ...out("brat"), gold],
    "corpus map": ["corpus", "map", ...linking, "--map", campaign.codeMap, ...out("mapped.tsv"), gold],
    "corpus transfer": [
      ...["corpus", "transfer", ...finding, "--translated", texts],
      ...["--translations", campaign.translations, ...out("carried.tsv"), gold],
    ],
    ...baselines(["vocabulary-transfer", "fuzzy-transfer", "tagger"], finding),
    ...baselines(["fuzzy-linker", "tfidf-linker", "hybrid-linker"], [...linking, "--codes", codes, "--mentions", gold]),
    "task init": ["task", "init", join(folder, "new")],
    "task check": ["task", "check", folder],
  };
}

/** Each offline command and each call of the library, once in each size. */
export default async function offlineFeatures(bench: Bench): Promise<void> {
  const growth = new Growth();
  for (const [index, size] of SIZES.entries()) {
    const campaign = inventCampaign(bench, `campaign-${index}`, size);
    const inputs = ["symptemist/ner", `texts=${campaign.texts}`, `run=${campaign.runs[0]}`];
    for (const [called, more] of Object.entries({ score: [`gold=${campaign.gold}`], validate: [] })) {
      growth.record(`library: ${called}`, size, await timeNode([LIBRARY, called, ...inputs, ...more], 0));
    }
    for (const [title, args] of Object.entries(commandsOn(bench, campaign))) {
      // A baseline reads no run, so more teams are the usual size again.
      if (args[0] === "baseline" && size.teams > (SIZES[0]?.teams ?? 0)) continue;
      growth.record(`goldrun ${title}`, size, await timeGoldrun(args, 0));
    }
  }
  bench.tables.push(growth.table("features-offline"));
}
