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

export const codesOption = (): Option => new Option("--codes <file>", "a gazetteer: a table of code and term");

export const geonamesOption = (): Option => new Option("--geonames <file>", "a GeoNames dump");

export const documentsOption = (): Option =>
  new Option("--documents <file>", "the scored documents, one name a line (default: those that the gold names)");

export const jsonOption = (): Option => new Option("--json", "print the result as JSON");

export const yesOption = (): Option => new Option("-y, --yes", "do not ask first; only a terminal is ever asked");

export const phaseOption = (description: string): Option => new Option("--phase <name>", description);

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export function seconds(text: string): number {
  if (/^\d{1,6}(?:\.\d{1,3})?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds.");
}

/** The end of a command's help. */
export function example(...calls: string[]): string {
  return `\nExample${calls.length > 1 ? "s" : ""}:\n${calls.map((call) => `  goldrun ${call}`).join("\n")}`;
}
