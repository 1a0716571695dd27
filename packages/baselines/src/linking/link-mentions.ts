import { type Annotation, codeKey, findsMentions, givesMentions, type Released, type Texts } from "@goldrun/scoring";
import { CannotBuild } from "../cannot-build.ts";
import { tagMentions } from "../finding/tag-mentions.ts";
import { commonest, groupBy } from "../frequency.ts";
import { type Progress, stretch } from "../progress.ts";
import { createTokenizer, fold, phraseOf, sentencesOf, tokensAt } from "../text/tokens.ts";
import { isPlaced, type Phrase, trainingPhrases, withTexts } from "../training.ts";
import { Lexicon, type LinkedQuery, type Linker, type Query } from "./lexicon.ts";

export interface LinkingMethod {
  /** Where its terms come from. */
  terms: readonly ("training" | "gazetteer")[];
  /** The share of the linking that is preparation. */
  preparation: number;
  prepare: (lexicon: Lexicon, progress: Progress) => Linker;
}

/** How many tokens on each side of a mention count as its sentence, at most. */
const reach = 20;

function withSentences<T extends Phrase>(phrases: readonly T[], texts: Texts | undefined): (T & Query)[] {
  const tokenize = createTokenizer();
  return [...groupBy(phrases, (phrase) => phrase.document)].flatMap(([document, own]) => {
    const tokens = tokenize(texts?.get(document) ?? "");
    const sentenceAt = new Array<{ from: number; to: number }>(tokens.length);
    for (const sentence of sentencesOf(tokens)) sentenceAt.fill(sentence, sentence.from, sentence.to);
    return own.map((phrase) => {
      const { from, to } = tokensAt(tokens, phrase.start ?? 0, phrase.end ?? 0);
      const sentence = isPlaced(phrase) ? sentenceAt[from] : undefined;
      const near = sentence && { from: Math.max(sentence.from, from - reach), to: Math.min(sentence.to, to + reach) };
      return { ...phrase, sentence: near ? phraseOf(tokens, near) : "" };
    });
  });
}

function lexiconOf(released: Released, training: readonly Phrase[], { terms }: LinkingMethod): Lexicon {
  const { source, ignoreCode } = released.options;
  const coded = training.filter(
    (phrase): phrase is Phrase & { code: string } =>
      phrase.code !== undefined &&
      (!source || (phrase.source ?? source).toUpperCase() === source.toUpperCase()) &&
      (!ignoreCode || !givesMentions(released.options) || codeKey(phrase.code) !== codeKey(ignoreCode)),
  );
  // A ranker must not learn to lean on sentences that the mentions to link will not have.
  const texts = released.texts && released.trainTexts;
  const examples: LinkedQuery[] = terms.includes("training") ? withSentences(coded, texts) : [];
  const spellings = new Map(examples.map(({ code }) => [codeKey(code), code]));
  const listed = terms.includes("gazetteer") ? (released.gazetteer?.terms ?? []) : [];
  const lexicon = new Lexicon(
    examples,
    listed.map(({ code, term }) => ({ code: spellings.get(codeKey(code)) ?? code, term })),
  );
  if (lexicon.terms.length > 0) return lexicon;
  const wanted = terms.map((origin) =>
    origin === "training"
      ? `training mentions with a text and a code${source ? ` from ${source}` : ""}`
      : "a gazetteer with a term column",
  );
  throw new CannotBuild(`There is no term to link to. It needs ${wanted.join(", or ")}.`);
}

/** What an end-to-end row says besides its code: the code's source, and the class that such mentions usually have. */
function endToEndCells(
  released: Released,
  training: readonly Phrase[],
): (mention: Phrase, code?: string) => Partial<Annotation> {
  const sources = new Map(training.map(({ code = "", source }) => [codeKey(code), source]));
  const listed = training.filter(({ code = "" }) => released.gazetteer?.codes.has(codeKey(code)));
  const gazetteerSource = commonest(listed.map(({ source }) => source));
  const classesBy = (keyOf: (phrase: Phrase) => string): Map<string, string | undefined> =>
    new Map([...groupBy(training, keyOf)].map(([key, uses]) => [key, commonest(uses.map((use) => use.class))]));
  const byText = classesBy(({ text }) => fold(text));
  const byLabel = classesBy(({ label = "" }) => label);
  return ({ text, label = "" }, code) => ({
    source: code === undefined ? undefined : sources.has(codeKey(code)) ? sources.get(codeKey(code)) : gazetteerSource,
    class: byText.has(fold(text)) ? byText.get(fold(text)) : byLabel.get(label),
  });
}

/** Links the given mentions or, where none are given, the tagger's. Each gets a row for each candidate, best first. */
export function linkMentions(released: Released, method: LinkingMethod, progress: Progress): Annotation[] {
  const { options } = released;
  const training = trainingPhrases(released);
  const lexicon = lexiconOf(released, training, method);
  const tagging = givesMentions(options) ? 0 : 0.8;
  const mentions = givesMentions(options)
    ? withTexts(released.mentions ?? [], released.texts)
    : tagMentions(released, stretch(progress, 0, tagging));
  if (givesMentions(options) && mentions.length === 0) {
    throw new CannotBuild("The given mentions have no text. They need a text column, or the texts that they are in.");
  }
  const prepared = tagging + (1 - tagging) * method.preparation;
  const link = method.prepare(lexicon, stretch(progress, tagging, prepared));
  const cellsOf = options.endToEnd && endToEndCells(released, training);
  // Where rows are sets, a second candidate would be a false positive.
  const isRanked = givesMentions(options) || (findsMentions(options) && !cellsOf);

  return withSentences(mentions, released.texts).flatMap((query, index): Annotation[] => {
    progress(prepared + ((1 - prepared) * index) / mentions.length, "Linking");
    const { document, label, start, end, text } = query;
    const mention = { document, label, start, end, text };
    const codes = link(query).slice(0, isRanked ? undefined : 1);
    if (cellsOf) return [{ ...mention, code: codes[0], ...cellsOf(mention, codes[0]) }];
    return codes.map((code) => ({ ...mention, code, source: options.source }));
  });
}
