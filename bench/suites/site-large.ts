import { sql } from "drizzle-orm";
import { ok } from "../../test/site/client.ts";
import { runFinding } from "../../test/site/invented-task.ts";
import { PageClient } from "../../test/site/page-client.ts";
import { type TestSite, testSite } from "../../test/site/test-site.ts";
import type { Bench } from "../harness.ts";
import { isForMembers, pageRoutes } from "../site/routes.ts";
import { quantile, secondsOf } from "../timing.ts";

/** An open task with 50 teams of one member and 1,000 runs. One run is really uploaded, and the others are copies of its rows. */
async function addTask(site: TestSite) {
  const task = await site.task({ runs: 20 });
  await task.reach("open");
  const team = await task.team();
  const { id } = ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(3)));
  await site.context.db.execute(sql`
    with new_teams as (
      insert into teams (id, task_id, name, affiliation, country, answers, status, created_at)
      select gen_random_uuid(), task_id, 'copy ' || n, affiliation, country, answers, status, created_at
      from teams, generate_series(1, 49) n where id = ${team.teamId} returning id, task_id, created_at
    ), new_accounts as (
      insert into accounts (id, email, name, created_at) select id, id || '@example.org', 'A copy', created_at from new_teams
    ), new_members as (
      insert into participants (task_id, account_id, team_id, joined_at) select task_id, id, id, created_at from new_teams
    ), new_runs as (
      insert into runs (id, task_id, board_id, team_id, name, file_name, sha256, size, status, timing, allowance, verdict, received_at, settled_at)
      select gen_random_uuid(), task_id, board_id, t.id, 'run ' || n, file_name, sha256, size, status, timing, allowance, verdict, received_at, settled_at
      from runs, (select id, 20 as runs from new_teams union all select ${team.teamId}, 19) t, generate_series(1, t.runs) n
      where runs.id = ${id} returning id, task_id, received_at
    ), new_entries as (
      insert into audit_entries (id, task_id, actor, action, details, at) select id, task_id, 'A copy', 'submitRun', '{}', received_at from new_runs
    )
    insert into evaluations (run_id, reference, derivation, done, result)
    select new_runs.id, reference, derivation, done, result from evaluations, new_runs where run_id = ${id}`);
  return { ...task, member: team, run: id as string };
}

/** Fills a site with tasks, and returns a timer for each page of the first. */
async function pagesOn(site: TestSite, tasks: number): Promise<Map<string, () => Promise<number>>> {
  const { slug, run, member, organizer } = await addTask(site);
  for (let more = 1; more < tasks; more++) await addTask(site);
  await site.context.db.execute(sql`analyze`);
  const [team, manager, administrator] = (await Promise.all(
    [member, organizer, await site.person({ administrator: true })].map((person) => PageClient.of(site, person)),
  )) as [PageClient, PageClient, PageClient];
  const place: Record<string, string> = {
    ...{ task: slug, subtask: "ner", phase: "test", action: "close" },
    ...{ id: run, team: member.teamId, account: member.accountId },
  };
  // An analysis is a worker's work, which the suites of features time.
  const routes = pageRoutes.filter((route) => !/:secret|analysis|compare|silver|errors/.test(route));
  return new Map(
    routes.map((route) => {
      const client = route.startsWith("/admin") ? administrator : isForMembers(route) ? team : manager;
      const address = route.replace(/:(\w+)/g, (_, name) => place[name] as string);
      const get = async (): Promise<void> => {
        const { status } = await client.get(address);
        if (status >= 400) throw new Error(`${address} gave ${status}`);
      };
      return [route, () => secondsOf(get)];
    }),
  );
}

/** Times one task's pages, in turn, on a site where it is alone and on one with 99 more like it. */
export default async function largeSite(bench: Bench): Promise<void> {
  const [small, large] = [await testSite(), await testSite()];
  try {
    const [onSmall, onLarge] = [await pagesOn(small, 1), await pagesOn(large, 100)];
    for (const [route, timeOnSmall] of onSmall) {
      const turns: [number, number][] = [];
      while (turns.length < 61) turns.push([await timeOnSmall(), (await onLarge.get(route)?.()) as number]);
      const [alone = 0, among = 0] = [0, 1].map((side) =>
        quantile(
          turns.map((turn) => turn[side] as number),
          0.5,
        ),
      );
      const title = `${route}: ${(among / alone).toFixed(1)} times its time on a small site`;
      await bench.measured(title, among, { goal: { seconds: 2 * alone } });
    }
  } finally {
    await Promise.all([small.close(), large.close()]);
  }
}
