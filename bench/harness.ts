import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Table } from "@goldrun/analysis/tables";
import { secondsOf, type Timing, timeGoldrun, timeNode } from "./timing.ts";

export interface Goal {
  units?: number;
  seconds?: number;
  mebibytes?: number;
}

export interface Measurement extends Timing {
  title: string;
  /** The time in units of `node -e 0`. */
  units: number;
  goal: Goal;
}

export interface Settings {
  goal?: Goal;
  /** The fastest of this many runs counts. */
  runs?: number;
}

/** Each file in `suites/` has one as its default export. */
export type Suite = (bench: Bench) => Promise<void>;

export class Bench {
  readonly measurements: Measurement[] = [];
  readonly notes: string[] = [];
  /** Printed as they are. */
  readonly tables: Table[] = [];

  /** `folder` is for the suite's inputs. It is removed afterwards. */
  constructor(readonly folder: string) {}

  /** Writes an input, and returns its path. */
  file(name: string, content: string | Uint8Array): string {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Times `goldrun ARGS` from start to exit, after a first run that warms the disk and gives the memory. */
  async command(title: string, args: string[], { goal = {}, runs = 7 }: Settings = {}): Promise<Measurement> {
    const { unit, ...timing } = await timeGoldrun(args, runs);
    return this.record({ title, goal, ...timing, units: timing.seconds / unit });
  }

  /** Times work in this process. Its memory cannot be told from the benchmark's own, and is not given. */
  async work(title: string, work: () => unknown, { goal, runs = 3 }: Settings = {}): Promise<Measurement> {
    const seconds = [];
    for (let run = 0; run < runs; run++) seconds.push(await secondsOf(work));
    return this.measured(title, Math.min(...seconds), { goal });
  }

  /** For a time that the suite took itself, such as a median or a share of a batch. */
  async measured(
    title: string,
    seconds: number,
    { goal = {}, mebibytes }: Settings & { mebibytes?: number } = {},
  ): Promise<Measurement> {
    const { unit } = await timeNode(["-e", "0"], 5);
    return this.record({ title, goal, seconds, units: seconds / unit, mebibytes });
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
