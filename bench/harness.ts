import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { secondsOf } from "./site/measures.ts";

const GOLDRUN = fileURLToPath(new URL("../dist/goldrun.js", import.meta.url));
const PEAK_MEMORY = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
const STOPWATCH = fileURLToPath(new URL("stopwatch.cjs", import.meta.url));
// With this set, Node reads certificates at each start, which would make the unit two or three times as long.
const { NODE_EXTRA_CA_CERTS: _, ...environment } = process.env;

export interface Goal {
  units?: number;
  seconds?: number;
  mebibytes?: number;
}

export interface Measurement {
  title: string;
  seconds: number;
  /** The time in units of `node -e 0`, timed in turn with the work. */
  units: number;
  /** Peak resident memory. */
  mebibytes?: number;
  goal: Goal;
}

export interface Settings {
  goal?: Goal;
  /** The fastest of this many runs counts. */
  runs?: number;
  /** The exit status that the command should have. */
  status?: number;
}

/** Each file in `suites/` has one as its default export. */
export type Suite = (bench: Bench) => void | Promise<void>;

/** What `node ARGS` wrote to each of its descriptors. */
function runNode(args: string[], status = 0): string[] {
  const child = spawnSync(process.execPath, args, {
    env: environment,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: 2 ** 30,
  });
  if (child.status !== status) {
    throw new Error(
      `node ${args.join(" ")} exited with ${child.status}:\n${child.stderr}${child.stdout}`.slice(0, 3000),
    );
  }
  return child.output.map(String);
}

function stopwatch(runs: number, args: string[] = []): { unit: number; seconds: number } {
  return JSON.parse(runNode([STOPWATCH, String(runs), ...args])[1] as string);
}

export class Bench {
  readonly measurements: Measurement[] = [];
  readonly notes: string[] = [];
  /** For the suite's inputs. It is removed afterwards. */
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Writes an input, and returns its path. */
  file(name: string, content: string | Uint8Array): string {
    const path = join(this.folder, name);
    writeFileSync(path, content);
    return path;
  }

  /** Times `goldrun ARGS` from start to exit. A first run, which is not timed, warms the disk and gives the memory. */
  command(title: string, args: string[], { goal = {}, runs = 7, status }: Settings = {}): Measurement {
    const peak = runNode(["--require", PEAK_MEMORY, GOLDRUN, ...args], status)[3];
    const { seconds, unit } = stopwatch(runs, [GOLDRUN, ...args]);
    return this.record({ title, goal, seconds, units: seconds / unit, mebibytes: Number(peak) / 1024 });
  }

  /** Times work in this process. Its memory cannot be told from the benchmark's own, and is not given. */
  async work(title: string, work: () => unknown, { goal, runs = 3 }: Settings = {}): Promise<Measurement> {
    const seconds = [];
    for (let run = 0; run < runs; run++) seconds.push(await secondsOf(async () => work()));
    return this.measured(title, Math.min(...seconds), { goal });
  }

  /** For a time that the suite took itself, such as a median or a share of a batch. */
  measured(
    title: string,
    seconds: number,
    { goal = {}, mebibytes }: Settings & { mebibytes?: number } = {},
  ): Measurement {
    return this.record({ title, goal, seconds, units: seconds / stopwatch(5).unit, mebibytes });
  }

  /** A line below the suite's table, for a figure that is not a time. */
  note(text: string): void {
    this.notes.push(text);
  }

  private record(measurement: Measurement): Measurement {
    this.measurements.push(measurement);
    return measurement;
  }
}
