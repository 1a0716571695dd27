import { codeParts } from "@goldrun/scoring";
import type { Evidence } from "../learning/chooser.ts";
import { hashText, mix } from "../learning/random.ts";
import { codesOf, type Lexicon, type Query, type Term } from "./lexicon.ts";
import { coverage, type Word, weightOf, wordReader } from "./wording.ts";

/** A code that some generator proposed. */
export interface Proposal {
  code: string;
  /** The terms through which it came, nearest first. */
  terms: Term[];
  /** For each generator, the best similarity of those terms, and their votes. */
  similarities: number[];
  votes: number[];
}

/** How a code is usually worded. */
interface Profile {
  terms: number;
  uses: number;
  /** For each stem, the share of the code's terms that have it. */
  stems: Map<number, { word: Word; share: number }>;
  norm: number;
  /** The stems of the sentences that it was used in. */
  company: Set<number>;
}

const mostWords = 30;
const mostSentences = 10;

function memoized<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as V;
  };
}

export type Examiner = (query: Query, proposals: readonly Proposal[]) => Evidence[];

/** Weighs proposals against a mention, knowing all of the training set but the document `heldOut`. */
export function examinerOf(lexicon: Lexicon): (heldOut?: string) => Examiner {
  const read = wordReader(lexicon.terms);
  const wordsIn = memoized(read);
  const termsOf = new Map<string, Term[]>();
  for (const term of lexicon.terms) {
    for (const code of codesOf(term)) {
      if (!termsOf.get(code)?.push(term)) termsOf.set(code, [term]);
    }
  }

  const profileOf = (code: string, heldOut?: string): Profile => {
    const profile: Profile = { terms: 0, uses: 0, stems: new Map(), norm: 0, company: new Set() };
    for (const term of termsOf.get(code) ?? []) {
      if (!codesOf(term, heldOut).includes(code)) continue;
      const uses = term.uses.filter((use) => use.code === code && use.document !== heldOut);
      for (const { sentence } of uses.slice(0, Math.max(0, mostSentences - profile.uses))) {
        for (const word of wordsIn(sentence)) profile.company.add(word.stem);
      }
      profile.terms++;
      profile.uses += uses.length;
      for (const word of new Set(wordsIn(term.text))) {
        profile.stems.set(word.stem, { word, share: (profile.stems.get(word.stem)?.share ?? 0) + 1 });
      }
    }
    for (const entry of profile.stems.values()) {
      entry.share = Math.min(1, entry.share / profile.terms);
      profile.norm += (entry.share * entry.word.weight) ** 2;
    }
    profile.norm = Math.sqrt(profile.norm);
    return profile;
  };
  const wholeProfile = memoized((code: string) => profileOf(code));
  const annotated = new Set(lexicon.examples.map(({ document, code }) => `${document}\t${code}`));

  return (heldOut) => {
    const profile = memoized((code: string) =>
      annotated.has(`${heldOut}\t${code}`) ? profileOf(code, heldOut) : wholeProfile(code),
    );
    return (query, proposals) => {
      const mention = read(query.text).slice(0, mostWords);
      const own = new Set(mention.map((word) => word.stem));
      const sentence = read(query.sentence).filter((word) => !own.has(word.stem));
      const context = { mention, sentence, around: new Set(sentence.map((word) => word.stem)) };
      const evidence = proposals.map((proposal) => weigh(proposal, profile(proposal.code), context, wordsIn));
      // The first measures are scores, of which the distance from the best rival's says as much as the value.
      const tops = (evidence[0]?.scores ?? []).map((_, i) => Math.max(...evidence.map(({ scores }) => scores[i] ?? 0)));
      return evidence.map(({ scores, measures, facts }) => ({
        measures: [...scores, ...scores.map((score, i) => score - (tops[i] ?? 0)), ...measures],
        facts,
      }));
    };
  };
}

interface Context {
  mention: Word[];
  /** The sentence's other words, and their stems. */
  sentence: Word[];
  around: Set<number>;
}

function weigh(
  proposal: Proposal,
  profile: Profile,
  { mention, sentence, around }: Context,
  wordsIn: (text: string) => Word[],
): Evidence & { scores: number[] } {
  const [nearest] = proposal.terms
    .slice(0, 4)
    .map((term) => {
      const words = wordsIn(term.text).slice(0, mostWords);
      return { term, words, said: coverage(mention, words), meant: coverage(words, mention) };
    })
    .sort((a, b) => b.said.share + b.meant.share - a.said.share - a.meant.share);
  if (!nearest) throw new Error("A proposal comes through at least one term.");
  const { term, words, said, meant } = nearest;

  const shareOf = (word: Word): number => profile.stems.get(word.stem)?.share ?? 0;
  const foreign = said.missed.filter((word) => shareOf(word) === 0);
  const norm = Math.hypot(...mention.map((word) => word.weight));
  const centroid =
    mention.reduce((sum, word) => sum + shareOf(word) * word.weight ** 2, 0) / (norm * profile.norm || 1);
  const essential = meant.missed.map((word) => shareOf(word) * word.weight);
  const total = weightOf(mention) || 1;
  const code = hashText(proposal.code);

  const facts = [mix(0, code)];
  for (const word of said.matched) facts.push(mix(1, word.stem));
  for (const word of said.missed) facts.push(mix(shareOf(word) > 0 ? 2 : 3, word.stem));
  for (const word of meant.missed) facts.push(mix(shareOf(word) > 0.6 ? 4 : 5, word.stem));
  for (const word of said.missed.slice(0, 6)) {
    for (const other of meant.missed.slice(0, 6)) facts.push(mix(6, word.stem ^ other.stem));
  }

  return {
    scores: [...proposal.similarities, said.share, meant.share, centroid, 1 - weightOf(foreign) / total],
    measures: [
      ...proposal.votes.map(Math.sqrt),
      said.first,
      meant.first,
      Math.log1p(weightOf(said.matched)),
      Math.log1p(weightOf(said.missed)),
      Math.log1p(weightOf(meant.missed)),
      Math.max(0, ...foreign.map((word) => word.weight)),
      Math.max(0, ...said.matched.map((word) => word.weight)),
      Math.max(0, ...said.matched.map(shareOf)),
      Math.max(0, ...essential),
      Math.log1p(essential.reduce((sum, value) => sum + value, 0)),
      +(meant.missed.length === 0),
      +(said.missed.length === 0),
      Math.log1p(mention.length),
      Math.log1p(words.length),
      Math.log1p(profile.uses),
      Math.log1p(profile.terms),
      +(profile.uses === 0),
      +term.listed.includes(proposal.code),
      Math.log(codeParts(proposal.code).length || 1),
      profile.norm / Math.sqrt(words.length || 1),
      weightOf(meant.missed.filter((word) => around.has(word.stem))) / (weightOf(words) || 1),
      weightOf(foreign.filter((word) => profile.company.has(word.stem))) / total,
      weightOf(sentence.filter((word) => profile.company.has(word.stem))) / (weightOf(sentence) || 1),
    ],
    facts,
  };
}
