import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Demo } from "../../packages/cli/src/demo/demo.ts";
import { Client, ok } from "./client.ts";

const BUILT = fileURLToPath(new URL("../../dist/goldrun.js", import.meta.url));

export interface CommandOptions {
  /** With PATH, this is the whole environment, so the tester's own settings and saved token play no part. */
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  /** Another installation's `goldrun`. */
  bin?: string;
}

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

function launch(args: string[], { env, cwd, input, bin = BUILT }: CommandOptions) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { PATH: process.env.PATH, XDG_CONFIG_HOME: "/nonexistent", ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const finished: Promise<Finished> = once(child, "close").then(([status]) => ({ status, ...output }));
  return { child, output, finished };
}

/** Runs the built command to its end. */
export function goldrun(args: string[], options: CommandOptions = {}): Promise<Finished> {
  return launch(args, options).finished;
}

/** What a command that must succeed prints with `--json`. */
export async function goldrunJson(args: string[], options: CommandOptions = {}) {
  const { status, stdout, stderr } = await goldrun([...args, "--json"], options);
  if (status !== 0) throw new Error(`goldrun ${args.join(" ")} exited with ${status}\n${stdout}${stderr}`);
  return JSON.parse(stdout);
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  output: { stdout: string; stderr: string };
  /** Resolves once the process has gone. `SIGKILL` is `kill -9`. */
  stop(signal?: NodeJS.Signals): Promise<Finished>;
}

/** Starts a command that stays, and waits until it has printed `ready`. */
export async function startGoldrun(args: string[], ready: RegExp, options: CommandOptions = {}): Promise<Running> {
  const { child, output, finished } = launch(args, options);
  await new Promise<void>((resolve, reject) => {
    child.stdout.on("data", () => ready.test(output.stdout) && resolve());
    finished.then(({ status, stderr }) => reject(new Error(`goldrun ${args[0]} exited with ${status}\n${stderr}`)));
  });
  return {
    child,
    output,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return finished;
    },
  };
}

export const ADMINISTRATOR = { email: "admin@example.org", password: "nine patient otters" };

const QUIET = { GOLDRUN_LOG_LEVEL: "error", GOLDRUN_RATE_LIMIT: "off" };

/** `goldrun serve` on a free port, with an administrator. `env` is usually that of `freshEnvironment()`. */
export async function spawnServe(env: Record<string, string>, args: string[] = [], bin?: string) {
  const serving = /serving at (http:\S+)\n/;
  const admin = { GOLDRUN_ADMIN_EMAIL: ADMINISTRATOR.email, GOLDRUN_ADMIN_PASSWORD: ADMINISTRATOR.password };
  const running = await startGoldrun(["serve", "--port", "0", ...args], serving, {
    env: { ...QUIET, ...admin, ...env },
    bin,
  });
  const url = serving.exec(running.output.stdout)?.[1] as string;
  const visitor = new Client(url);
  const signIn = async (account: object) => new Client(url, ok(await visitor.post("/tokens", account)).token);
  return {
    ...running,
    url,
    visitor,
    administrator: () => signIn(ADMINISTRATOR),
    /** Signs up, and registers a team, over REST. */
    async team(slug: string, name: string) {
      const account = { email: `${name}@example.org`, password: ADMINISTRATOR.password };
      ok(await visitor.post("/accounts", { ...account, name }));
      const member = await signIn(account);
      ok(await member.post(`/tasks/${slug}/teams`, { name, affiliation: "An invented lab", country: "ES" }));
      return member;
    },
  };
}

export type Served = Awaited<ReturnType<typeof spawnServe>>;

export function spawnWorker(env: Record<string, string>): Promise<Running> {
  return startGoldrun(["worker"], /waiting for work/, { env: { ...QUIET, ...env } });
}

/** The options that make the command act as this client. */
export const actingAs = ({ url, token = "" }: Client): { env: Record<string, string> } => ({
  env: { GOLDRUN_URL: url, GOLDRUN_TOKEN: token },
});

/** `goldrun demo`, with the addresses and accounts that it prints. */
export async function spawnDemo(options: CommandOptions = {}): Promise<Running & Demo> {
  const running = await startGoldrun(["demo", "--json"], /}\n/, options);
  const demo = JSON.parse(running.output.stdout);
  if (!demo.url) throw new Error(`The demo did not start: ${running.output.stdout}${running.output.stderr}`);
  return { ...running, ...demo };
}
