import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const GOLDRUN = fileURLToPath(new URL("../dist/goldrun.js", import.meta.url));
const STOPWATCH = fileURLToPath(new URL("stopwatch.cjs", import.meta.url));

export interface Timing {
  seconds: number;
  /** Peak resident memory. */
  mebibytes?: number;
}

/** The fastest of `node ARGS`, run once and then `again` times more in turn with the unit. It must exit with 0. */
export async function timeNode(args: string[], again: number, env = {}): Promise<Required<Timing> & { unit: number }> {
  // With NODE_EXTRA_CA_CERTS, Node reads certificates at each start, which would make the unit two or three times as long.
  const options = { env: { PATH: process.env.PATH, ...env } };
  return JSON.parse((await promisify(execFile)(process.execPath, [STOPWATCH, String(again), ...args], options)).stdout);
}

export const timeGoldrun: typeof timeNode = (args, again, env) => timeNode([GOLDRUN, ...args], again, env);

export async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] as number;
}

export async function medianSeconds(times: number, work: (turn: number) => Promise<unknown>): Promise<number> {
  const seconds: number[] = [];
  for (let turn = 0; turn < times; turn++) seconds.push(await secondsOf(() => work(turn)));
  return quantile(seconds, 0.5);
}
