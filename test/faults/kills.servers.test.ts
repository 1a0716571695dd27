import { expect, test } from "vitest";
import { underFire } from "./under-fire.ts";

test.each([
  ["embedded", 3],
  ["servers", 5],
] as const)(
  "%s: through %i kills, every run that was answered is scored once, with its own bytes, within its team's slots",
  { timeout: 300_000 },
  async (size, kills) => {
    const { runs, wipes, faults } = await underFire(size, kills, 1);
    expect(faults).toEqual([]);
    expect(runs).toBeGreaterThan(kills);
    expect(wipes).toBeGreaterThan(0);
  },
);
