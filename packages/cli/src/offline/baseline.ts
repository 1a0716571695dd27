import { statSync } from "node:fs";
import { type BaselineName, baselineNames, baselines, buildBaseline, CannotBuild } from "@goldrun/baselines";
import { defaultLimits, givesMentions, type Limits, type Released, readReleased } from "@goldrun/scoring";
import { progressBar } from "../progress-bar.ts";
import { loadOptions } from "../score-spec.ts";
import { readOptionalSource, readSource } from "../sources.ts";
import { refuseOverwriting, writeFile } from "../write-files.ts";
import { WrongCall } from "../wrong-call.ts";

export interface BaselineInputs {
  as: string;
  train?: string[];
  trainTexts?: string;
  texts?: string;
  mentions?: string;
  codes?: string;
  limit?: Partial<Limits>;
}

export function baselineNamed(name: string): BaselineName {
  const known = baselineNames.find((other) => other === name);
  if (known) return known;
  const choices = baselineNames.map((other) => `  ${other.padEnd(21)}${baselines[other].summary}`);
  throw new WrongCall(`There is no baseline ${JSON.stringify(name)}. Choose one of:\n${choices.join("\n")}`);
}

export async function readBaselineInputs(flags: BaselineInputs): Promise<Released> {
  return readReleased({
    options: await loadOptions(flags.as),
    train: flags.train?.map(readSource),
    trainTexts: readOptionalSource(flags.trainTexts),
    texts: readOptionalSource(flags.texts),
    mentions: readOptionalSource(flags.mentions),
    codes: readOptionalSource(flags.codes),
    limits: { ...defaultLimits, ...flags.limit },
  });
}

/** Asked before training, so that a wrong name costs no time. */
function checkOutput(out: string, { train = [], trainTexts, texts, mentions, codes }: BaselineInputs): void {
  if (/\.(zip|csv|jsonl?|xlsx)$/i.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory()) {
    throw new WrongCall("A baseline's run is one tab-separated table. Give a name such as run.tsv as --out.");
  }
  refuseOverwriting(
    out,
    [...train, trainTexts, texts, mentions, codes].filter((path) => path !== undefined),
  );
}

export async function runBaseline(spelling: string, flags: BaselineInputs & { out: string }): Promise<void> {
  const name = baselineNamed(spelling);
  const released = await readBaselineInputs(flags);
  if (flags.mentions && !givesMentions(released.options)) {
    throw new WrongCall(`${flags.as} gives no mentions, so its runs must find their own. Leave --mentions out.`);
  }
  checkOutput(flags.out, flags);
  const bar = progressBar(process.stderr);
  let run: Uint8Array;
  try {
    run = buildBaseline(name, released, bar.show);
  } catch (error) {
    if (!(error instanceof CannotBuild)) throw error;
    // The message names inputs by the task file's keys, which here are options.
    const asOption = (_: string, key: string): string => `(--${key.replace("Texts", "-texts")})`;
    throw new WrongCall(error.message.replace(/\((train|trainTexts|texts|codes|mentions)\)/g, asOption));
  } finally {
    bar.clear();
  }
  writeFile(flags.out, run);
  process.stderr.write(`Wrote ${name}'s run to ${flags.out}.\n`);
}
