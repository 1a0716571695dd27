import { basename, dirname, resolve } from "node:path";
import {
  checkOffline,
  isError,
  type Problem,
  prepareReference,
  type Reference,
  readReleased,
  type ScoringOptions,
  type Source,
} from "@goldrun/scoring";
import { formatProblems } from "../problems.ts";
import { readOptionalSource, readSource } from "../sources.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";

/** Paths, but for the words `gold` and `all` as `documents`. */
export interface ReferenceFlags {
  gold: string;
  texts?: string;
  documents?: string;
  codes?: string;
  geonames?: string;
  train?: string[];
}

export function loadReference(options: ScoringOptions, flags: ReferenceFlags): Reference {
  const released = readReleased({
    options,
    texts: readOptionalSource(flags.texts),
    codes: readOptionalSource(flags.codes),
    geonames: readOptionalSource(flags.geonames),
    train: flags.train?.map(readSource),
  });
  const documents =
    flags.documents === "gold" || flags.documents === "all" ? flags.documents : readOptionalSource(flags.documents);
  return prepareReference({ released, gold: readSource(flags.gold), documents });
}

export const stemOf = (path: string): string => basename(resolve(path)).replace(/(?<=.)\.[a-z]\w*$/i, "");

/** Each file's name less its extension; files that would share one keep their folder's name too. */
export function namedPaths(paths: string[]): { name: string; path: string }[] {
  const spellings = [stemOf, (path: string) => `${basename(dirname(resolve(path)))}/${stemOf(path)}`, String];
  const spelt = spellings.map((spell) => {
    const names = paths.map((path) => spell(path));
    const uses = new Map<string, number>();
    for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
    return names.map((name) => (uses.get(name) === 1 ? name : undefined));
  });
  return paths.map((path, index) => ({
    path,
    name: spelt.find((names) => names[index])?.[index] ?? `${stemOf(path)} (${index + 1})`,
  }));
}

export function refuseRejected(path: string, problems: Problem[]): void {
  const errors = problems.filter(isError);
  if (errors.length > 0)
    throw new WrongCall(`${formatProblems(errors)}${path} is rejected, so nothing was analysed.`, EXIT.refused);
}

/** A run that `goldrun score` would reject is no more fit to be analysed. */
export function acceptedRun(reference: Reference, path: string): Source {
  const source = readSource(path);
  refuseRejected(path, checkOffline(reference, source).problems);
  return source;
}
