import type { Released } from "@goldrun/scoring";
import { CannotBuild } from "../cannot-build.ts";
import type { Progress } from "../progress.ts";
import { createTokenizer, type Token } from "../text/tokens.ts";
import { type Mention, textsInOrder } from "../training.ts";
import { type Answer, mentionsAt } from "./found.ts";
import { answerOf, type Entry, isReliable, longestFirst, type Match, Vocabulary } from "./vocabulary.ts";

/** Finds a vocabulary's entries in a document. Matches may overlap. */
export type Matcher = (vocabulary: Vocabulary) => (tokens: readonly Token[]) => Match[];

export const exactMatcher: Matcher = (vocabulary) => (tokens) => vocabulary.matches(tokens);

/** Finds the training set's mentions in the texts, each with the label, code and class that it most often had. */
export function transfer(released: Released, matcher: Matcher, progress: Progress): Mention[] {
  progress(0, "Gathering the vocabulary");
  const tokenize = createTokenizer();
  const vocabulary = new Vocabulary(released, tokenize);
  if (vocabulary.entries.length === 0) {
    throw new CannotBuild(
      "The training data has no mention to look for. It needs mentions with the sub-task's labels, and their text: in a text column, or through offsets into the training texts.",
    );
  }
  const match = matcher(vocabulary);
  const answers = new Map<Entry, Answer>(
    vocabulary.entries.filter(isReliable).map((entry) => [entry, answerOf(entry)]),
  );
  const texts = textsInOrder(released.texts);
  return texts.flatMap(([document, text], index) => {
    progress(0.1 + (0.9 * index) / texts.length, "Looking mentions up");
    const tokens = tokenize(text);
    const found = match(tokens).flatMap(({ from, to, entry }) => {
      const answer = answers.get(entry);
      return answer ? [{ from, to, answer }] : [];
    });
    return mentionsAt(document, text, tokens, longestFirst(found));
  });
}
