import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const GOLDRUN = fileURLToPath(new URL("../dist/goldrun.js", import.meta.url));
const PEAK_MEMORY = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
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

function runNode(args: string[], status = 0): { seconds: number; peak: string } {
  const start = performance.now();
  const child = spawnSync(process.execPath, args, {
    env: environment,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (child.status !== status) {
    throw new Error(
      `node ${args.join(" ")} exited with ${child.status}:\n${child.stderr}${child.stdout}`.slice(0, 3000),
    );
  }
  return { seconds, peak: String(child.output[3]) };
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
    const { peak } = runNode(["--require", PEAK_MEMORY, GOLDRUN, ...args], status);
    const turns = Array.from({ length: runs }, () => ({ unit: this.unit(), ...runNode([GOLDRUN, ...args], status) }));
    return this.record({ title, goal, mebibytes: Number(peak) / 1024 }, turns);
  }

  /** Times work in this process. Its memory cannot be told from the benchmark's own, and is not given. */
  async work(title: string, work: () => unknown, { goal = {}, runs = 3 }: Settings = {}): Promise<Measurement> {
    const turns = [];
    for (let run = 0; run < runs; run++) {
      const unit = this.unit();
      const start = performance.now();
      await work();
      turns.push({ unit, seconds: (performance.now() - start) / 1000 });
    }
    return this.record({ title, goal }, turns);
  }

  /** For a time that the suite took itself, such as a median or a share of a batch. */
  measured(
    title: string,
    seconds: number,
    { goal = {}, mebibytes }: Settings & { mebibytes?: number } = {},
  ): Measurement {
    const turns = Array.from({ length: 5 }, () => ({ unit: this.unit(), seconds }));
    return this.record({ title, goal, mebibytes }, turns);
  }

  /** A line below the suite's table, for a figure that is not a time. */
  note(text: string): void {
    this.notes.push(text);
  }

  private unit(): number {
    return Math.min(runNode(["-e", "0"]).seconds, runNode(["-e", "0"]).seconds);
  }

  private record(of: Omit<Measurement, "seconds" | "units">, turns: { unit: number; seconds: number }[]): Measurement {
    const seconds = Math.min(...turns.map((turn) => turn.seconds));
    const measurement = { ...of, seconds, units: seconds / Math.min(...turns.map((turn) => turn.unit)) };
    this.measurements.push(measurement);
    return measurement;
  }
}
