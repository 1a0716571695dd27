import { freshEnvironment } from "@goldrun/backends/testing";
import { readTexts } from "@goldrun/scoring";
import { afterAll, describe, expect, test, vi } from "vitest";
import { readPlannedTask } from "../packages/cli/src/offline/planned-task.ts";
import { readSource } from "../packages/cli/src/sources.ts";
import { ok } from "./site/client.ts";
import { actingAs, goldrunJson, spawnServe } from "./site/command.ts";
import { scratchFolder } from "./site/scratch-folder.ts";

const fresh = await freshEnvironment();
const site = await spawnServe(fresh.env);
const administrator = await site.administrator();
const organizer = actingAs(administrator);
afterAll(async () => {
  await site.stop();
  await fresh.remove();
});

const GIVEN = "synthetic-run-given-mentions.tsv";

/** A run for each board that has one, in the order of the phases. PharmaCoNER's indexing run is of the training set. */
const RUNS: Record<string, Record<string, string>> = {
  distemist: { entities: "run-entities.tsv", linking: "run-linking.tsv" },
  pharmaconer: { ner: "runs/racai-c4.zip" },
  symptemist: { ner: "run-ner-1.tsv", linking: "run-linking.tsv", "linking-it": "synthetic-run-linking-it.tsv" },
  meddoplace: {
    ner: "synthetic-run-end-to-end.tsv",
    "end-to-end": "synthetic-run-end-to-end.tsv",
    geonames: GIVEN,
    pluscodes: GIVEN,
    snomed: GIVEN,
    classification: GIVEN,
  },
};

const folderOf = (task: string) => `../shared/tasks/${task}`;

/** What `goldrun score` gives for the board's own files and documents. */
function scoreOffline({ options, files }: ReturnType<typeof readPlannedTask>["boards"][number], run: string) {
  const folder = scratchFolder();
  const { train = [], documents, ...others } = files;
  const names = documents === "all" && [...readTexts(readSource(files.texts as string)).keys()];
  const flags = [
    ["as", folder.write("options.json", JSON.stringify(options))],
    ["run", run],
    ["documents", names && folder.write("documents.txt", names.join("\n"))],
    ...Object.entries(others),
    ...train.map((path) => ["train", path]),
  ];
  return goldrunJson(["score", ...flags.flatMap(([name, value]) => (value ? [`--${name}`, `${value}`] : []))]);
}

describe("the site and the offline command give the same scores", () => {
  test.each(Object.entries(RUNS))("%s", async (task, runs) => {
    expect(await goldrunJson(["task", "push", folderOf(task)], organizer)).toMatchObject({ applied: true });
    const team = actingAs(await site.team(task, `team-of-${task}`));
    let open: string | undefined;
    for (const board of readPlannedTask(folderOf(task)).boards.filter(({ subtask }) => runs[subtask])) {
      if (board.phase !== open) {
        if (open) await goldrunJson(["task", "close", task, open], organizer);
        open = board.phase as string;
        await goldrunJson(["task", "open", task, open], organizer);
      }
      const run = `../shared/data/${task}/${runs[board.subtask]}`;
      const { id } = await goldrunJson(["submit", `${task}/${board.subtask}`, run], team);
      const { primary, metrics, labels = {}, slices = {} } = await scoreOffline(board, run);
      expect(ok(await administrator.get(`/runs/${id}`)).result, board.name).toEqual({
        primary,
        metrics,
        labels,
        slices,
      });
    }
    expect(await goldrunJson(["task", "push", folderOf(task)], organizer)).toMatchObject({ changes: [], uploaded: [] });
  });
});

test("their leaderboards show every baseline that they name", { timeout: 900_000 }, async () => {
  for (const task of Object.keys(RUNS)) {
    for (const { name, baselines } of ok(await administrator.get(`/tasks/${task}`)).subtasks) {
      const shown = async () => {
        const { rows } = ok(await administrator.get(`/tasks/${task}/subtasks/${name}/leaderboard`));
        return rows.flatMap((row: { kind: string; name: string }) => (row.kind === "baseline" ? row.name : [])).sort();
      };
      await vi.waitFor(async () => expect(await shown()).toEqual(baselines.sort()), {
        timeout: 600_000,
        interval: 1000,
      });
    }
  }
});
