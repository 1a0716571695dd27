// npm run fixture: adds a backup of an invented site, as this version writes it. Run it when a release has new
// migrations. A fixture that has been released is never made again, since every later version must restore it.
import { mkdir, writeFile } from "node:fs/promises";
import manifest from "../../package.json" with { type: "json" };
import { ok, sha256 } from "../site/client.ts";
import { runFinding } from "../site/invented-task.ts";
import { testSite } from "../site/test-site.ts";

const site = await testSite();
const administrator = await site.person({ administrator: true });
const task = await site.task();
await task.reach("open");
const runs = [];
for (const right of [5, 3]) {
  const [team, content] = [await task.team(), runFinding(right)];
  const { id } = ok(await team.upload(`${task.board}/runs?wait=60`, content));
  ok(await team.upload(`${task.board}/runs?wait=60`, "This is not a run."));
  runs.push({ id, sha256: sha256(content), token: team.token, email: team.email });
}
await task.reach("close", "publish");
const rows = ok(await site.visitor.get(`${task.board}/leaderboard`)).rows.map(
  ({ runId, team, rank, metrics }: Record<string, unknown>) => ({ runId, team, rank, metrics }),
);

const folder = new URL(`fixtures/${manifest.version}/`, import.meta.url);
await mkdir(folder, { recursive: true });
await writeFile(new URL("site.tar", folder), (await administrator.post("/site/backup")).bytes);
await writeFile(new URL("expected.json", folder), `${JSON.stringify({ board: task.board, rows, runs }, null, 2)}\n`);
await site.close();
