import { sql } from "drizzle-orm";
import { ok } from "../../test/site/client.ts";
import { runFinding } from "../../test/site/invented-task.ts";
import { PageClient } from "../../test/site/page-client.ts";
import { type TestSite, testSite } from "../../test/site/test-site.ts";
import type { Bench } from "../harness.ts";
import { medianSeconds } from "../timing.ts";

/** A published task with 50 teams and 1,000 runs. One run is really uploaded, and the others are copies of its rows. */
async function addTask(site: TestSite) {
  const task = await site.task({ runs: 20 });
  await task.reach("open");
  const team = await task.team();
  const { id } = ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(3)));
  await site.context.db.execute(sql`
    with new_teams as (
      insert into teams (id, task_id, name, affiliation, country, answers, status, created_at)
      select gen_random_uuid(), task_id, 'copy ' || n, affiliation, country, answers, status, created_at
      from teams, generate_series(1, 49) n where id = ${team.teamId} returning id
    ), new_runs as (
      insert into runs (id, task_id, board_id, team_id, name, file_name, sha256, size, status, timing, allowance, verdict, received_at, settled_at)
      select gen_random_uuid(), task_id, board_id, t.id, 'run ' || n, file_name, sha256, size, status, timing, allowance, verdict, received_at, settled_at
      from runs, (select id, 20 as runs from new_teams union all select ${team.teamId}, 19) t, generate_series(1, t.runs) n
      where runs.id = ${id} returning id
    )
    insert into evaluations (run_id, reference, derivation, done, result)
    select new_runs.id, reference, derivation, done, result from evaluations, new_runs where run_id = ${id}`);
  return { ...task, member: team, run: id as string };
}

/** Times one task's pages while it is alone on the site, and again among 99 more like it. */
export default async function largeSite(bench: Bench): Promise<void> {
  const site = await testSite();
  try {
    const { path, board, run, member, organizer } = await addTask(site);
    const [visitor, team, manager] = [
      await PageClient.of(site),
      await PageClient.of(site, member),
      await PageClient.of(site, organizer),
    ];
    const pages: [PageClient, string][] = [
      [visitor, "/"],
      [visitor, path],
      ...[`${path}/runs`, `${path}/team`, `${board}/upload`, `/runs/${run}`, "/account"].map(
        (at): [PageClient, string] => [team, at],
      ),
      ...["", "/runs", "/teams", "/phases", "/audit"].map((part): [PageClient, string] => [
        manager,
        `${path}/manage${part}`,
      ]),
    ];
    const timeAll = async (): Promise<number[]> => {
      await site.context.db.execute(sql`analyze`);
      const seconds = [];
      for (const [client, address] of pages) {
        seconds.push(
          await medianSeconds(61, async () => {
            const { status } = await client.get(address);
            if (status !== 200) throw new Error(`${address} gave ${status}`);
          }),
        );
      }
      return seconds;
    };
    await timeAll();
    const small = await timeAll();
    for (let more = 0; more < 99; more++) await addTask(site);
    for (const [index, seconds] of (await timeAll()).entries()) {
      const address = pages[index]?.[1].replace(run, "ID");
      await bench.measured(
        `${address}: ${(seconds / (small[index] as number)).toFixed(1)} times its time on a small site`,
        seconds,
        {
          goal: { seconds: 2 * (small[index] as number) },
        },
      );
    }
  } finally {
    await site.close();
  }
}
