import type { Released } from "@goldrun/scoring";
import { CannotBuild } from "../cannot-build.ts";
import type { Progress } from "../progress.ts";
import { tag } from "../tagger/tagger.ts";
import { createTokenizer } from "../text/tokens.ts";
import { type Mention, textsInOrder, trainingDocuments } from "../training.ts";
import { mentionsAt } from "./found.ts";
import { longestFirst } from "./vocabulary.ts";

/** Trains the tagger, and finds the texts' mentions with it. Of nested mentions it learns the outer one. */
export function tagMentions(released: Released, progress: Progress): Mention[] {
  progress(0, "Reading the texts");
  const tokenize = createTokenizer();
  const documents = trainingDocuments(released, tokenize);
  const labels = [...new Set(documents.flatMap(({ mentions }) => mentions.map(({ label }) => label)))].sort();
  if (labels.length === 0) {
    throw new CannotBuild(
      "The tagger has no mention to learn from. It needs training mentions with offsets and the sub-task's labels, in documents named as the training texts are.",
    );
  }
  const training = documents.map(({ tokens, mentions }) => ({
    tokens,
    spans: longestFirst(mentions).map(({ from, to, label }) => ({ from, to, label: labels.indexOf(label) })),
  }));
  const targets = textsInOrder(released.texts).map(([name, text]) => ({ name, text, tokens: tokenize(text) }));
  const tagged = tag(training, targets, labels.length, progress);
  return targets.flatMap(({ name, text, tokens }, index) => {
    const found = (tagged[index] ?? []).map(({ from, to, label }) => ({ from, to, answer: { label: labels[label] } }));
    return mentionsAt(name, text, tokens, found);
  });
}
