// npm run faults -- [--size embedded|servers] [--kills 100] [--seed 1]
import { parseArgs } from "node:util";
import { underFire } from "./under-fire.ts";

const { values } = parseArgs({
  options: {
    size: { type: "string", default: "embedded" },
    kills: { type: "string", default: "100" },
    seed: { type: "string", default: "1" },
  },
});
const size = values.size === "servers" ? "servers" : "embedded";
const outcome = await underFire(size, Number(values.kills), Number(values.seed), console.error);

for (const [part, seconds] of Object.entries(outcome.secondsToResume)) {
  const sorted = seconds.toSorted((a, b) => a - b).map((value) => value.toFixed(1));
  console.log(
    `${part}: ${sorted.length} kills; back after ${sorted[sorted.length >> 1]} s, at most ${sorted.at(-1)} s`,
  );
}
console.log(`${outcome.runs} runs taken, ${outcome.cut} uploads cut, ${outcome.wipes} wipes of the queue`);
console.log([`${outcome.faults.length} faults`, ...outcome.faults].join("\n"));
process.exit(outcome.faults.length > 0 ? 1 : 0);
