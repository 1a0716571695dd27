import type { Annotation, Released } from "@goldrun/scoring";
import { drawClasses } from "./class-prior.ts";
import { fuzzyMatcher } from "./finding/fuzzy-matcher.ts";
import { tagMentions } from "./finding/tag-mentions.ts";
import { exactMatcher, transfer } from "./finding/transfer.ts";
import { hybridLinker } from "./linking/hybrid-linker.ts";
import { levenshtein } from "./linking/levenshtein.ts";
import { mostCandidates } from "./linking/lexicon.ts";
import { type LinkingMethod, linkMentions } from "./linking/link-mentions.ts";
import { nearestTermLinker } from "./linking/nearest-term-linker.ts";
import { letterGrams, tfidf, wordStems } from "./linking/tfidf.ts";
import { classPriorLacks, type Lacks, linkerLacks, taggerLacks, transferLacks } from "./needs.ts";
import type { Progress } from "./progress.ts";

export const baselineNames = [
  "vocabulary-transfer",
  "fuzzy-transfer",
  "tagger",
  "code-transfer",
  "class-prior",
  "fuzzy-linker",
  "tfidf-linker",
  "hybrid-linker",
] as const;

export type BaselineName = (typeof baselineNames)[number];

export interface Baseline {
  /** Changes whenever the baseline's output may, so that a site builds it again. */
  version: string;
  summary: string;
  lacks: Lacks;
  predict: (released: Released, progress: Progress) => Annotation[];
}

/** The ranker searches for thousands of its own examples too, so in a large gazetteer each search is kept short. */
const hybridGenerators = [tfidf(letterGrams, 25_000), tfidf(wordStems, 5000)];

const taggerVersion = "2";

/** A linker's run depends on the tagger's wherever no mentions are given. */
function linker(version: string, method: LinkingMethod): Pick<Baseline, "version" | "predict"> {
  return {
    version: `${version}.${taggerVersion}`,
    predict: (released, progress) => linkMentions(released, method, progress),
  };
}

export const baselines: Readonly<Record<BaselineName, Baseline>> = {
  "vocabulary-transfer": {
    version: "1",
    summary: "Looks the training set's mentions up in the texts, with their labels, codes and classes",
    lacks: transferLacks,
    predict: (released, progress) => transfer(released, exactMatcher, progress),
  },
  "fuzzy-transfer": {
    version: "1",
    summary: "Looks the training set's mentions up by Levenshtein distance, over a sliding window",
    lacks: transferLacks,
    predict: (released, progress) => transfer(released, fuzzyMatcher, progress),
  },
  tagger: {
    version: taggerVersion,
    summary: "Finds mentions with a conditional random field trained on the training set",
    lacks: taggerLacks,
    predict: tagMentions,
  },
  "code-transfer": {
    summary: "Gives a mention the code that the same text had in training",
    lacks: linkerLacks("train"),
    ...linker("1", {
      terms: ["training"],
      preparation: 0,
      prepare: (lexicon) => (query) => lexicon.lookUp(query.text).slice(0, mostCandidates),
    }),
  },
  "class-prior": {
    version: "1",
    summary: "Draws a class from the training set's distribution, with a fixed seed",
    lacks: classPriorLacks,
    predict: drawClasses,
  },
  "fuzzy-linker": {
    summary: "Links to the nearest gazetteer term by Levenshtein similarity, at 0.9 or more",
    lacks: linkerLacks("codes"),
    ...linker("1", {
      terms: ["gazetteer"],
      preparation: 0.3,
      prepare: (lexicon) => nearestTermLinker(lexicon, levenshtein(0.9)),
    }),
  },
  "tfidf-linker": {
    summary: "Links to the nearest training mention or gazetteer term by tf-idf over character n-grams",
    lacks: linkerLacks(["train", "codes"]),
    ...linker("1", {
      terms: ["training", "gazetteer"],
      preparation: 0.3,
      prepare: (lexicon) => nearestTermLinker(lexicon, tfidf(letterGrams)),
    }),
  },
  "hybrid-linker": {
    summary: "Looks a mention up, then lets a trained ranker choose among pooled candidates",
    lacks: linkerLacks("train"),
    ...linker("2", {
      terms: ["training", "gazetteer"],
      preparation: 0.7,
      prepare: (lexicon, progress) => hybridLinker(lexicon, hybridGenerators, progress),
    }),
  },
};
