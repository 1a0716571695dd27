// npm run fuzz -- TARGET [--minutes 10] [--seed 1] [--trial N]
import { parseArgs } from "node:util";
import { createContext, runInContext } from "node:vm";
import { Mutator } from "./mutator.ts";

/** Tries one changed input. It throws only for a fault of the reader, never for a proper refusal. */
type Target = (mutator: Mutator) => void | Promise<void>;

/** No input is over 300 kB. It is processor time, so that a busy machine finds nothing false. */
const SLOW_SECONDS = 2;
const HUNG_MS = 60_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minutes: { type: "string", default: "10" },
    seed: { type: "string", default: "1" },
    trial: { type: "string" },
  },
});
if (positionals.length !== 1) throw new Error("Name one of the files in scripts/fuzz/targets.");
const target: Target = (await import(`./targets/${positionals[0]}.ts`)).default;
const stage = createContext();
const seed = Number(values.seed);

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** A finding is known by the place that threw, so that each is printed once. */
async function findingOf(trial: number): Promise<{ kind: string; text: string } | undefined> {
  const before = processorSeconds();
  try {
    // Only `vm` can stop code that never yields, such as a pattern that backtracks.
    Object.assign(stage, { attempt: () => target(new Mutator(seed, trial)) });
    await runInContext("attempt()", stage, { timeout: HUNG_MS });
  } catch (error) {
    const text = (error as Error).stack ?? String(error);
    return { kind: /\n +at .*(?:packages|scripts).*/.exec(text)?.[0] ?? text, text: text.slice(0, 1500) };
  }
  const seconds = processorSeconds() - before;
  return seconds > SLOW_SECONDS ? { kind: `slow ${trial}`, text: `It took ${seconds.toFixed(1)} s.` } : undefined;
}

const kinds = new Set<string>();
const ends = performance.now() + Number(values.minutes) * 60_000;
let trials = 0;
do {
  const trial = Number(values.trial ?? trials);
  const found = await findingOf(trial);
  if (found && !kinds.has(found.kind)) console.log(`--seed ${seed} --trial ${trial}\n${found.text}\n`);
  if (found) kinds.add(found.kind);
  trials++;
} while (values.trial === undefined && performance.now() < ends);
console.log(`${trials} inputs, ${processorSeconds().toFixed(0)} s of processor time, ${kinds.size} findings`);
process.exit(kinds.size > 0 ? 1 : 0);
