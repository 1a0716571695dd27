import type { Table } from "@goldrun/analysis/tables";
import type { Timing } from "./timing.ts";

export interface Size {
  title: string;
  /** Scored ones, of 12 mentions each. As many again are background. */
  documents: number;
  /** Of five runs each. */
  teams: number;
}

export const SIZES: Size[] = [
  { title: "usual", documents: 250, teams: 6 },
  { title: "10 × the rows", documents: 2500, teams: 6 },
  { title: "10 × the teams", documents: 250, teams: 60 },
];

/** Ten times the input may take this many times as long. */
const MOST_GROWTH = 15;
/** Below this, a single timing says more about the machine than about the work. */
const NOTICEABLE_SECONDS = 0.1;

/** Each feature's timings, in each size. */
export class Growth {
  private readonly byFeature = new Map<string, Map<Size, Timing>>();

  /** Of a feature that is timed again in one size, the slowest counts. */
  record(feature: string, size: Size, timing: Timing): void {
    const timings = this.byFeature.get(feature) ?? new Map<Size, Timing>();
    if (timing.seconds > (timings.get(size)?.seconds ?? 0)) this.byFeature.set(feature, timings.set(size, timing));
  }

  has(feature: string): boolean {
    return this.byFeature.has(feature);
  }

  table(caption: string): Table {
    const rows = [...this.byFeature].map(([feature, timings]) => {
      const [usual = 0, ...tenfold] = SIZES.map((size) => timings.get(size)?.seconds ?? 0);
      const slowest = Math.max(...tenfold);
      const isSteep = slowest > NOTICEABLE_SECONDS && slowest > MOST_GROWTH * usual;
      const figures = SIZES.map((size) => timings.get(size)).flatMap((timing) => [
        timing ? timing.seconds * 1000 : null,
        timing?.mebibytes ?? null,
      ]);
      return { cells: [feature, ...figures, isSteep ? `STEEP: ${Math.round(slowest / usual)} times` : ""] };
    });
    const columns = SIZES.flatMap(({ title: group }) =>
      ["ms", "peak MiB"].map((header) => ({ header, group, format: "integer" as const })),
    );
    return { caption, columns: [{ header: "feature" }, ...columns, { header: "growth" }], rows };
  }
}
