import { type Choice, type Evidence, trainChooser } from "../learning/chooser.ts";
import { type Progress, stretch } from "../progress.ts";
import { sentencesOf, withoutOverlaps } from "../text/tokens.ts";
import { type LikelySpan, type Span, tagsOf } from "./chain.ts";
import { Crf, type Example, type Features } from "./crf.ts";
import { memorize, type Recollection, type TaggedDocument } from "./memory.ts";
import { spanEvidence } from "./span-evidence.ts";
import { FeatureTable, tokenFeatures } from "./token-features.ts";
import { learnWordTypes } from "./word-types.ts";

const folds = 4;
const leastCandidate = 0.02;
/** F1 is highest when a mention is kept from about half the F1 on, not from 0.5. */
const leastMention = 0.33;
const judgeEpochs = 5;
const judgeFactRate = 0.03;
/** With fewer candidates to learn from, the field's own probabilities are safer than a second opinion. */
const fewestChoices = 1000;

/**
 * Finds the mentions of each target. A conditional random field proposes candidates, and a second model judges each as
 * a whole. That one learns from candidates in documents that the proposing field was not trained on.
 */
export function tag(
  training: readonly TaggedDocument[],
  targets: readonly TaggedDocument[],
  labels: number,
  progress: Progress,
): Span[][] {
  progress(0, "Learning word classes");
  const typeOf = learnWordTypes([...training, ...targets].map(({ tokens }) => tokens));
  progress(0.1, "Reading the training texts");
  const recall = memorize(training, labels);
  const studied = training.map((document) => {
    const { tokens, spans = [] } = document;
    const features = tokenFeatures(tokens, typeOf, recall(document));
    const whole = sentencesOf(tokens);
    const tags = tagsOf(spans, tokens.length);
    // A sentence that cuts a mention in two has no well-formed tags to learn.
    const cuts = new Set(
      spans.flatMap(({ from, to }) => Array.from({ length: to - from - 1 }, (_, i) => from + i + 1)),
    );
    const examples = whole
      .filter(({ from, to }) => !cuts.has(from) && !cuts.has(to))
      .map((sentence): Example => ({ ...sentence, features, tags }));
    return { document, features, tags, examples };
  });
  const table = new FeatureTable(studied);
  for (const { features } of studied) table.renumber(features);

  const propose = (
    field: Crf,
    { tokens }: TaggedDocument,
    features: Features,
    recalled: Recollection,
  ): [LikelySpan[], Evidence[]] => {
    const candidates = sentencesOf(tokens).flatMap((sentence) => field.spans(features, sentence, leastCandidate));
    return [candidates, spanEvidence(tokens, candidates, typeOf, recalled)];
  };

  const average = new Crf(labels, table.size);
  const choices: Choice[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const isHeldOut = (index: number): boolean => training.length >= folds && index % folds === fold;
    const report = stretch(progress, 0.15 + (0.55 * fold) / folds, 0.15 + (0.55 * (fold + 1)) / folds);
    const field = new Crf(labels, table.size);
    const examples = studied.flatMap((study, index) => (isHeldOut(index) ? [] : study.examples));
    field.train(examples, fold, (fraction) => report(fraction, "Training the tagger"));
    average.absorb(field, 1 / folds);
    for (const { document, features } of studied.filter((_, index) => isHeldOut(index))) {
      const right = new Set(document.spans?.map(({ from, to, label }) => `${from} ${to} ${label}`));
      const [candidates, evidence] = propose(field, document, features, recall(document));
      for (const [i, { from, to, label }] of candidates.entries()) {
        choices.push({ options: evidence.slice(i, i + 1), answer: right.has(`${from} ${to} ${label}`) ? 0 : -1 });
      }
    }
  }
  const judge =
    choices.length < fewestChoices
      ? undefined
      : trainChooser(choices, { epochs: judgeEpochs, factRate: judgeFactRate, networks: 3 });

  return targets.map((document, index) => {
    progress(0.75 + (0.25 * index) / targets.length, "Tagging");
    const recalled = recall(document);
    const features = tokenFeatures(document.tokens, typeOf, recalled);
    table.renumber(features);
    const [candidates, evidence] = propose(average, document, features, recalled);
    const judged = candidates.map((span, i) => ({
      ...span,
      probability: judge?.(evidence.slice(i, i + 1))[0] ?? span.probability,
    }));
    return withoutOverlaps(
      judged.filter((span) => span.probability >= leastMention).sort((a, b) => b.probability - a.probability),
    );
  });
}
