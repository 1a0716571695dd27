import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { ok } from "../site/client.ts";
import { runFinding } from "../site/invented-task.ts";
import { testSite } from "../site/test-site.ts";

const site = await testSite({ GOLDRUN_WORKER_MEMORY_MB: "150", GOLDRUN_WORKER_CONCURRENCY: "1" });
afterAll(site.close);
const task = await site.task({ runs: 20 });
await task.reach("open");

const zipped = (content: Uint8Array) => zipSync({ "run.tsv": content }, { level: 1 });
const zipOfEmptyFiles = (count: number) =>
  zipSync(Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at}.ann`, new Uint8Array()])), { level: 0 });
const manyRows = (count: number) =>
  runFinding(1) +
  Array.from({ length: count }, (_, at) => `note-4\tSINTOMA\t${at}\t${at + 6}\tfiebre\t${at}\n`).join("");

/** The other run is sent second, to the same single process. */
async function expectOnlyItsOwnRunStopped(run: string | Uint8Array) {
  const [greedy, other] = [await task.team(), await task.team()];
  const { id } = ok(await greedy.upload(`${task.board}/runs`, run));
  expect(ok(await other.upload(`${task.board}/runs?wait=100`, runFinding(2), `${id}.tsv`)).status).toBe("accepted");
  expect(ok(await greedy.get(`/runs/${id}?wait=100`))).toMatchObject({
    status: "rejected",
    problems: [{ code: "too-large", message: expect.stringContaining("more memory or time") }],
  });
}

test("a file that fills a worker's heap stops only its own run", () => expectOnlyItsOwnRunStopped(manyRows(1_500_000)));

test("so does one that fills its memory outside the heap", () =>
  expectOnlyItsOwnRunStopped(zipped(Buffer.alloc(300_000_000, `${" ".repeat(999)}\n`))));

test("and one that takes too long", async () => {
  const { worker } = site.context.settings;
  const team = await task.team();
  Object.assign(worker, { fastSeconds: 0.001, slowSeconds: 0.001 });
  const slow = ok(await team.upload(`${task.board}/runs?wait=100`, manyRows(20_000)));
  expect(slow).toMatchObject({ status: "rejected", problems: [{ code: "too-large" }] });
  Object.assign(worker, { fastSeconds: 120, slowSeconds: 120 });
  expect(ok(await team.upload(`${task.board}/runs?wait=100`, runFinding(3))).status).toBe("accepted");
});

test.each([
  ["500 MB unpacked", () => zipped(Buffer.alloc(501_000_000, "\n"))],
  ["200,000 files", () => zipOfEmptyFiles(200_001)],
  ["1 MB a line", () => runFinding(1) + "x".repeat(1_000_001)],
  ["5,000,000 rows", () => zipped(Buffer.from(runFinding(1) + "n\tS\t0\t1\n".repeat(5_000_001)))],
])("the limit of %s holds at its real size, within a worker's usual memory", async (limit, content) => {
  site.context.settings.worker.memoryMb = 2048;
  const team = await task.team();
  // A new worker starts its processes with the new cap.
  const { id } = ok(await site.withoutWorker(() => team.upload(`${task.board}/runs`, content())));
  const { problems } = ok(await team.get(`/runs/${id}?wait=100`));
  expect(problems).toMatchObject([{ code: "too-large", message: expect.stringContaining(limit) }]);
});
