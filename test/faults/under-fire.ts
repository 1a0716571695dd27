import { setTimeout as sleep } from "node:timers/promises";
import { type Backends, openBackends, readSettings } from "@goldrun/backends";
import { freshEnvironment, type Size } from "@goldrun/backends/testing";
import { Mutator } from "../../scripts/fuzz/mutator.ts";
import { type Server, startServers } from "../servers.ts";
import { ok, sha256 } from "../site/client.ts";
import { type Running, spawnServe, spawnWorker } from "../site/command.ts";
import { FILES, inventedTask } from "../site/invented-task.ts";
import { SLOTS, Uploaders } from "./uploaders.ts";

const BOARD = "/tasks/faults/subtasks/ner";

async function withBackends<Result>(env: Record<string, string>, use: (backends: Backends) => Promise<Result>) {
  const backends = await openBackends(readSettings(env));
  return use(backends).finally(backends.close);
}

type Part = Omit<Server, "signal">;

function restartable(first: Running, again: () => Promise<Running>): Part {
  let running = first;
  return {
    kill: async () => void (await running.stop("SIGKILL")),
    start: async () => {
      running = await again();
    },
    stop: async () => void (await running.stop()),
  };
}

/** Read from the tables, which also show a run that nobody was told of, or a second evaluation. */
async function faultsInTables({ pool }: Backends, { taken }: Uploaders) {
  const { rows } = await pool.query(`
    select r.id, r.sha256, r.team_id, r.status, array_agg((e.result #>> '{metrics,f1}')::float8) as scores
    from runs r left join evaluations e on e.run_id = r.id group by r.id`);
  const faults = taken.flatMap(({ id, f1, sha256 }) => {
    const row = rows.find((each) => each.id === id);
    const right = row?.sha256 === sha256 && row.scores.length === 1 && Math.abs(row.scores[0] - f1) < 1e-9;
    return right ? [] : `The run ${id} is lost or wrongly scored: ${JSON.stringify(row)}`;
  });
  if (rows.length !== taken.length) faults.push(`${rows.length} runs are recorded, and ${taken.length} were answered`);
  const live = rows.filter((row) => row.status !== "withdrawn").map((row) => row.team_id);
  if (live.some((team) => live.filter((other) => other === team).length > SLOTS))
    faults.push("A team is over its slots");
  return faults;
}

/**
 * Kills each part of a site in turn while teams upload, and then looks at every run. The seed decides the order, the
 * pauses and the files; what a kill interrupts is left to chance.
 */
export async function underFire(size: Size, kills: number, seed: number, tell = (_line: string) => {}) {
  const random = new Mutator(seed, 0);
  const servers = size === "servers" ? await startServers() : undefined;
  const { env, remove } = await freshEnvironment(size, servers?.addresses);
  const flags = servers ? ["--no-worker"] : [];
  const served = await spawnServe(env, flags);
  const api = restartable(served, () => spawnServe(env, [...flags, "--port", new URL(served.url).port]));
  const worker = servers && restartable(await spawnWorker(env), () => spawnWorker(env));
  const parts = Object.entries({ api, worker, postgres: servers?.postgres, redis: servers?.redis, s3: servers?.s3 });
  try {
    const administrator = await served.administrator();
    ok(await administrator.push(inventedTask("faults", { runs: SLOTS }), FILES));
    ok(await administrator.post("/tasks/faults/phases/test/open"));
    const teams = await Promise.all(["one", "two", "three"].map((name) => served.team("faults", name)));
    const uploaders = new Uploaders(teams, BOARD, new Mutator(seed, 1));
    await uploaders.untilScoringIsBack();

    const secondsToResume: Record<string, number[]> = {};
    let wipes = 0;
    let turns: typeof parts = [];
    for (let killed = 0; killed < kills; killed++) {
      if (turns.length === 0) turns = parts.filter(([, part]) => part);
      const [name, part] = turns.splice(random.below(turns.length), 1)[0] as [string, Part];
      await sleep(random.below(1000));
      await part.kill();
      await sleep(random.below(1000));
      // An embedded queue can be reached only while its site is down.
      if ((name === "api" || name === "worker") && (wipes === 0 || random.below(2))) {
        await withBackends(env, ({ queue }) => queue.wipe());
        wipes++;
      }
      const restarted = performance.now();
      await part.start();
      await uploaders.untilScoringIsBack();
      const seconds = (performance.now() - restarted) / 1000;
      secondsToResume[name] = [...(secondsToResume[name] ?? []), seconds];
      tell(`${killed + 1}. ${name}: scoring was back after ${seconds.toFixed(1)} s; ${uploaders.taken.length} runs`);
    }
    await uploaders.stop();
    await uploaders.untilScored();

    const { faults, taken, cut } = uploaders;
    for (const run of taken) {
      const { bytes } = await run.team.get(`/runs/${run.id}/file`);
      if (sha256(bytes) !== run.sha256) faults.push(`The run ${run.id} has other bytes`);
    }
    await api.stop();
    faults.push(...(await withBackends(env, (backends) => faultsInTables(backends, uploaders))));
    return { runs: taken.length, cut, wipes, secondsToResume, faults };
  } finally {
    await Promise.all([api.kill(), worker?.kill()]);
    await remove().finally(() => servers?.stop());
  }
}
