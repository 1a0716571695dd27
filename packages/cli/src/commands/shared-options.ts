import type { Limits } from "@goldrun/scoring";
import { InvalidArgumentError, Option } from "commander";

const LIMITS: (keyof Limits)[] = ["unpackedBytes", "entries", "rows", "lineBytes"];

export function asOption(): Option {
  return new Option("--as <preset>", "a preset, such as distemist/linking, or a file of options").makeOptionMandatory();
}

/** The parser of an option that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function limitOption(): Option {
  const option = new Option("--limit <name=number>", `raise a limit: ${LIMITS.join(", ")}`);
  return option.argParser((setting: string, earlier: Partial<Limits> | undefined) => {
    const [, name = "", amount] = /^(\w+)=(\d+)$/.exec(setting) ?? [];
    if (LIMITS.includes(name as keyof Limits)) return { ...earlier, [name]: Number(amount) };
    throw new InvalidArgumentError(`Expected one of ${LIMITS.join(", ")} and a number, as in rows=10000000.`);
  });
}
