import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { goldrun, spawnServe } from "../../../../test/site/command.ts";
import { scratchFolder } from "../../../../test/site/scratch-folder.ts";

/** Their result is a running site, or the file that `--out` names. */
const PRINT_NO_RESULT = ["serve", "worker", "baseline", "report", "backup", "restore", "task export", "task import"];

async function tree(names: string[]): Promise<{ name: string; help: string; isGroup: boolean }[]> {
  const { status, stdout: help } = await goldrun([...names, "--help"]);
  expect(status).toBe(0);
  const isGroup = /^Usage: .*\[command\]$/m.test(help);
  const listed = isGroup ? [...help.matchAll(/^ {2}(?!goldrun|help)([a-z][a-z-]+) /gm)] : [];
  const below = await Promise.all(listed.map(([, name = ""]) => tree([...names, name])));
  return [{ name: names.join(" "), help, isGroup }, ...below.flat()];
}

test("every command has an example, lists the exit statuses, and has --json where it prints a result", async () => {
  const commands = await tree([]);
  expect(commands.map(({ name }) => name)).toEqual(expect.arrayContaining(["submit", "task push", "corpus stats"]));
  for (const { name, help, isGroup } of commands) {
    expect.soft(help, name).toMatch(new RegExp(`^Examples?:\\n  .*goldrun ${name}`, "m"));
    expect.soft(help, name).toContain("Exit status: 0");
    if (!isGroup && !PRINT_NO_RESULT.includes(name)) expect.soft(help, name).toContain("--json");
    const examples = help.match(new RegExp(`^  goldrun ${name} .*`, "gm")) ?? [];
    for (const option of isGroup ? [] : examples.flatMap((call) => call.split(" -- ")[0]?.match(/--[\w-]+/g) ?? []))
      expect.soft(help, `${name} ${option}`).toMatch(new RegExp(`^  (?:-\\w, )?${option} `, "m"));
  }
});

test.each([
  ["sumbit", "Did you mean submit?"],
  ["task psuh", "Did you mean push?"],
  ["task push --dryrun", "Did you mean --dry-run?"],
  ["task init --as distemist/linkng", "Did you mean distemist/linking?"],
  ["score --as distemist/linkng --gold g --run r", "distemist/linking"],
  ["submit a/b", "missing required argument 'file'"],
  ["submit a/b run.tsv", "goldrun login"],
  ["task check nowhere", "goldrun task init"],
])("`goldrun %s` is a wrong call, and says what to do", async (call, advice) => {
  const { status, stdout, stderr } = await goldrun(call.split(" "), { cwd: scratchFolder().path });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(advice);
});

test("serve explains in one line why it cannot start", async () => {
  const folder = scratchFolder();
  const running = await spawnServe({ GOLDRUN_DATA: folder.at("locked") });
  onTestFinished(async () => void (await running.stop()));
  const notPostgres = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(notPostgres, "listening");
  onTestFinished(() => void notPostgres.close());
  const DATABASE_URL = `postgres://me:secret@127.0.0.1:${(notPostgres.address() as AddressInfo).port}/db`;

  const faults: [string[], Record<string, string>, number, RegExp][] = [
    [["--data", "locked", "--port", "0"], {}, 2, /^Another goldrun process is using the data folder .*\n$/],
    [["--port", new URL(running.url).port], {}, 2, /^Port \d+ is taken .*\n$/],
    [["--data", folder.write("a-file", "")], {}, 2, /^Cannot use the data folder .*: it is a file.\n$/],
    [[], { GOLDRUN_RATE_LIMIT: "no" }, 2, /^GOLDRUN_RATE_LIMIT must be on or off\n$/],
    [[], { DATABASE_URL }, 3, /^Cannot reach the database at DATABASE_URL: (?!.*secret).*\n$/],
  ];
  for (const [args, env, status, line] of faults) {
    const failed = await goldrun(["serve", ...args], { cwd: folder.path, env });
    expect.soft(failed).toMatchObject({ status, stderr: expect.stringMatching(line) });
  }
});
