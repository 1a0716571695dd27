import { afterAll, expect, test, vi } from "vitest";
import { ok } from "../../../../test/site/client.ts";
import { runFinding } from "../../../../test/site/invented-task.ts";
import { PageClient } from "../../../../test/site/page-client.ts";
import { testSite } from "../../../../test/site/test-site.ts";

const site = await testSite();
afterAll(site.close);

test("no page or read makes a query for each task, team, run or announcement", async () => {
  const task = await site.task({ scores: "live" });
  await task.reach("open");
  const member = await task.team();
  const send = async (team, right) => ok(await team.upload(`${task.board}/runs?wait=60`, runFinding(right))).id;
  const announce = () => task.organizer.post(`${task.path}/announcements`, { title: "News", text: "Some news." });
  const place = { task: task.slug, subtask: "ner", phase: "test", action: "close", id: await send(member, 1) };
  Object.assign(place, { team: member.teamId, account: member.accountId });
  await announce();
  // An analysis or a download waits for a worker, whose own queries could not be told from the request's.
  const routes = site.api.routeList
    .filter(
      ({ method, url }) => method === "GET" && !/^\/download|analysis|compar|silver|errors|report|texts/.test(url),
    )
    .map(({ url }) => url.replace(/:(\w+)/g, (unfilled, name) => place[name] ?? unfilled))
    .filter((address) => !address.includes(":"));
  const people = { member, organizer: task.organizer, administrator: await site.person({ administrator: true }) };
  for (const address of ["findings", "examples"]) await task.organizer.get(`${task.path}/${address}`);

  const countQueries = () =>
    site.withoutWorker(async () => {
      const counts = {};
      const query = vi.spyOn(site.context.pool, "query");
      for (const [role, person] of Object.entries(people)) {
        const browser = await PageClient.of({ ...site, url: site.apiUrl }, person);
        const get = (address) => browser.send(address, undefined, { authorization: `Bearer ${person.token}` });
        for (const address of routes) {
          // The first look fills the caches.
          await get(address);
          query.mockClear();
          await get(address);
          counts[`${role} ${address}`] = query.mock.calls.length;
        }
      }
      query.mockRestore();
      return counts;
    });

  const withFew = await countQueries();
  for (const right of [2, 3, 4, 5]) {
    await Promise.all([send(member, right), send(await task.team(), right), announce(), site.task()]);
  }
  const grown = Object.entries(await countQueries()).filter(([read, count]) => count >= withFew[read] + 4);
  expect(withFew[`organizer ${task.path}/manage/runs`]).toBeGreaterThan(2);
  expect(grown).toEqual([]);
}, 120_000);
