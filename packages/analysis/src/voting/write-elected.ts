import type { Released } from "@goldrun/scoring";
import { type CorpusFormat, writeCorpus } from "../corpus/write-corpus.ts";
import type { Written } from "../corpus/write-standoff.ts";
import type { Ballot } from "./ballot.ts";

/** The items with at least `votes`, and their votes. `without` the scored documents, that is the silver corpus. */
export function writeElected(
  ballot: Ballot,
  { options, texts }: Released,
  { votes, format, without = [] }: { votes: number; format: CorpusFormat; without?: readonly string[] },
): Written {
  const left = new Set(without);
  const annotations = ballot.elected(votes).filter(({ document }) => !left.has(document));
  const documents = format === "table" ? [] : [...(texts?.keys() ?? [])].filter((name) => !left.has(name));
  return writeCorpus({ annotations, documents, texts }, format, options, ["votes"]);
}
