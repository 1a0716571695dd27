import type { Released } from "@goldrun/scoring";
import { CannotBuild } from "../cannot-build.ts";
import { tooManyLabels } from "../needs.ts";
import { type Progress, stretch } from "../progress.ts";
import { trainTagger } from "../tagger/tagger.ts";
import { createTokenizer, type Token } from "../text/tokens.ts";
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
  const excess = tooManyLabels(labels.length);
  if (excess) throw new CannotBuild(`The tagger ${excess}.`);
  const training = documents.map(({ tokens, mentions }) => ({
    tokens,
    spans: longestFirst(mentions).map(({ from, to, label }) => ({ from, to, label: labels.indexOf(label) })),
  }));
  const texts = textsInOrder(released.texts);
  // Texts are tokenized when they are needed, and again to be tagged, so that memory does not grow with their number.
  function* runningText(): Iterable<Token[]> {
    for (const { tokens } of training) yield tokens;
    for (const [, text] of texts) yield tokenize(text);
  }
  const tag = trainTagger(training, runningText(), labels.length, stretch(progress, 0, 0.7));
  return texts.flatMap(([document, text], index) => {
    progress(0.7 + (0.3 * index) / texts.length, "Tagging");
    const tokens = tokenize(text);
    const found = tag(tokens).map(({ from, to, label }) => ({ from, to, answer: { label: labels[label] } }));
    return mentionsAt(document, text, tokens, found);
  });
}
