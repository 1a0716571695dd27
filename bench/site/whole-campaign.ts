import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { useCases } from "@goldrun/platform";
import { type Client, ok, sha256 } from "../../test/site/client.ts";
import type { Served } from "../../test/site/command.ts";
import { type Campaign, RUNS_A_TEAM } from "../campaign.ts";
import { browserOf, lookAfterPeople, signUp } from "./people.ts";
import { isForMembers, pageRoutes } from "./routes.ts";
import type { Operation, Tour } from "./tour.ts";

/** Every read whose route can be filled in: REST first, so a page finds its analysis made. */
async function readEverything(
  tour: Tour,
  site: Served,
  organizer: Client,
  team: Client,
  runs: string[],
): Promise<void> {
  const query = { wait: "300", votes: "2", a: runs[0] as string, b: runs.at(-1) as string };
  const particular: Partial<Record<Operation, object>> = {
    downloadFile: { name: "guidelines.md" },
    downloadSubtaskFile: { name: "train.tsv" },
    downloadMentions: { subtask: "linking", phase: "linking" },
    getMarkedDocument: { name: "test-0" },
  };
  for (const [operation, { route }] of Object.entries(useCases) as [Operation, { route: string }][]) {
    const values = { ...query, ...particular[operation] };
    if (!route.startsWith("GET") || !tour.address(route, values)) continue;
    await tour.rest(isForMembers(route) ? team : organizer, operation, values);
  }
  const [managing, takingPart] = [await browserOf(tour, site, organizer), await browserOf(tour, site, team)];
  for (const route of pageRoutes.filter((each) => tour.address(each))) {
    await tour.page(isForMembers(route) ? takingPart : managing, route, { ...query, name: "test-0" });
  }
}

/** A task from its push to the release of its gold, and all that can then be read. */
export async function runWholeCampaign(tour: Tour, site: Served, campaign: Campaign): Promise<void> {
  const { slug, folder, gold, runs } = campaign;
  const organizer = await site.administrator();
  const board = `${slug}/ner`;
  Object.assign(tour.place, { task: slug, subtask: "ner", phase: "test", action: "publish" });
  await tour.command(organizer, "task push", [folder]);
  await tour.command(organizer, "task push, unchanged", [folder]);
  await tour.rest(organizer, "createTask", { slug: `${slug}-draft` });
  await tour.rest(organizer, "uploadTaskFile", { file: campaign.texts });
  await tour.rest(organizer, "findMissingFiles", { hashes: [sha256("")] });
  await tour.command(organizer, "task open", [slug, "test"]);

  const teams: Client[] = [];
  const ids: string[] = [];
  for (const [index, file] of runs.entries()) {
    const name = `${slug}-team-${teams.length}`;
    if (index % RUNS_A_TEAM === 0) {
      teams.unshift(await signUp(tour, site, name));
      const details = { name, affiliation: "An invented lab", country: "ES" };
      tour.place.team = (await tour.rest(teams[0] as Client, "registerTeam", details)).id;
      await tour.rest(teams[0] as Client, "submitRun", { file, subtask: "scripted" });
    }
    ids.push((await tour.rest(teams[0] as Client, "submitRun", { file, wait: 300 })).id);
  }
  const [team, last] = [teams[0] as Client, runs.at(-1) as string];
  await tour.rest(team, "checkFile", { file: last });
  await tour.rest(team, "withdrawRun", { id: ids.pop() });
  await tour.command(team, "withdraw", [ids.pop() as string]);
  await tour.command(team, "submit, --check", [board, runs[0] as string, "--check"]);
  await tour.command(team, "submit", [board, last]);
  const browser = await browserOf(tour, site, team);
  const sent = { name: "form.tsv", content: readFileSync(runs.at(-2) as string) };
  for (const form of ["check", "upload"]) {
    const { status } = await tour.time(`form: ${form}`, () =>
      browser.post(`/tasks/${slug}/subtasks/ner/${form}`, {}, sent),
    );
    if (status >= 400) throw new Error(`The form to ${form} gave ${status}`);
  }
  await tour.command(team, "download", [slug, "--out", join(folder, "downloaded"), "--unzip"]);
  await tour.command(team, "runs", [slug]);
  await tour.rest(organizer, "uploadBaseline", { file: campaign.runs[1], name: "uploaded", wait: 300 });
  await tour.command(organizer, "task score", [`${slug}/scripted`, "--with", "echo", "--", "f1: 0.5"]);
  await lookAfterPeople(tour, site, organizer, team);

  appendFileSync(gold, "test-0\tSINTOMA\t0\t2\tEl\t1000000\n");
  await tour.command(organizer, "task push, new gold", [folder]);
  await tour.command(organizer, "task correction, once all is scored again", [slug]);
  await tour.command(organizer, "task score", [`${slug}/scripted`, "--again", "--with", "echo", "--", "f1: 0.5"]);
  await tour.rest(organizer, "applyCorrection");
  while (ok(await organizer.get(`/tasks/${slug}/baselines`)).baselines[0].status === "building") await sleep(100);

  await tour.rest(organizer, "closePhase");
  await tour.rest(organizer, "openPhase", { phase: "linking" });
  await tour.command(organizer, "task close", [slug, "linking"]);
  await tour.rest(organizer, "publishPhase");
  await tour.command(organizer, "task publish", [slug, "linking"]);
  await tour.rest(organizer, "releaseGold");
  await tour.command(organizer, "task release-gold", [slug, "linking"]);

  const { id: account } = await tour.rest(team, "getAccount");
  Object.assign(tour.place, { id: ids.at(-1), account, sha256: sha256(readFileSync(gold)) });
  await readEverything(tour, site, organizer, team, ids);
  await tour.rest(organizer, "leaveOutRun", { leftOut: false });
  await tour.command(team, "leaderboard", [board]);
  await tour.command(organizer, "task status", [slug]);
  await tour.command(organizer, "report, --from-site", ["--from-site", slug, "--out", join(folder, "report")]);
  await tour.command(organizer, "task archive", [slug, "--out", join(folder, "archive")]);
  await tour.command(organizer, "task export", [slug, "--out", join(folder, "task.tar")]);
  await tour.command(organizer, "backup", ["--out", join(folder, "site.tar")]);
  await tour.command(organizer, "verify");
}
