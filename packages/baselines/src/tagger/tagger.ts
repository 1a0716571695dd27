import { type Choice, type Evidence, trainChooser } from "../learning/chooser.ts";
import { type Progress, stretch } from "../progress.ts";
import { sentencesOf, type Token, withoutOverlaps } from "../text/tokens.ts";
import { type LikelySpan, type Span, tagsOf } from "./chain.ts";
import { Crf, type Example, type Features } from "./crf.ts";
import { memorize, type Recollection, type TaggedDocument } from "./memory.ts";
import { spanEvidence } from "./span-evidence.ts";
import { FeatureTable, tokenFeatures } from "./token-features.ts";
import { learnWordTypes, type WordTypes } from "./word-types.ts";

const folds = 4;
const leastCandidate = 0.02;
/** A mention adds to the expected F1 from about half that F1 on, so the bar is well under 0.5. */
const leastMention = 0.33;
const judgeSettings = { epochs: 5, factRate: 0.03, networks: 3 };
/** With fewer candidates to learn from, the field's own probabilities are safer than a second opinion. */
const fewestChoices = 1000;

export type Tagger = (tokens: readonly Token[]) => Span[];

interface Reading {
  tokens: readonly Token[];
  recalled: Recollection;
  features: Features;
}

function propose(field: Crf, { tokens, recalled, features }: Reading, typeOf: WordTypes): [LikelySpan, Evidence][] {
  const spans = sentencesOf(tokens).flatMap((sentence) => field.spans(features, sentence, leastCandidate));
  return spanEvidence(tokens, spans, typeOf, recalled).map((evidence, i) => [spans[i] as LikelySpan, evidence]);
}

/** A sentence that cuts a mention in two has no well-formed tags to learn, and is left out. */
function examplesIn({ tokens, spans = [] }: TaggedDocument, features: Features, tags: Int32Array): Example[] {
  const isInside = new Uint8Array(tokens.length + 1);
  for (const { from, to } of spans) isInside.fill(1, from + 1, to);
  return sentencesOf(tokens)
    .filter(({ from, to }) => !isInside[from] && !isInside[to])
    .map((sentence) => ({ ...sentence, features, tags }));
}

const keyOf = ({ from, to, label }: Span): string => `${from} ${to} ${label}`;

/**
 * A conditional random field proposes mentions, and a judge weighs each as a whole. One field is trained for each fold
 * of the documents, so that the judge learns from mistakes on unseen text; their average then does the proposing.
 */
export function trainTagger(
  training: readonly TaggedDocument[],
  runningText: Iterable<readonly Token[]>,
  labels: number,
  progress: Progress,
): Tagger {
  progress(0, "Learning word classes");
  const typeOf = learnWordTypes(runningText);
  progress(0.15, "Reading the training texts");
  const recall = memorize(training, labels);
  const studies = training.map((document) => {
    const features = tokenFeatures(document.tokens, typeOf, recall(document));
    const tags = tagsOf(document.spans ?? [], document.tokens.length);
    return { document, features, tags, examples: examplesIn(document, features, tags) };
  });
  const table = new FeatureTable(studies);
  for (const { features } of studies) table.renumber(features);

  const average = new Crf(labels, table.size);
  const choices: Choice[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const isHeldOut = (index: number): boolean => training.length >= folds && index % folds === fold;
    const report = stretch(progress, 0.25 + (0.7 * fold) / folds, 0.25 + (0.7 * (fold + 1)) / folds);
    const field = new Crf(labels, table.size);
    const examples = studies.flatMap((study, index) => (isHeldOut(index) ? [] : study.examples));
    field.train(examples, fold, (fraction) => report(fraction, "Training the tagger"));
    average.absorb(field, 1 / folds);
    for (const { document, features } of studies.filter((_, index) => isHeldOut(index))) {
      const right = new Set(document.spans?.map(keyOf));
      const reading = { tokens: document.tokens, recalled: recall(document), features };
      for (const [span, evidence] of propose(field, reading, typeOf)) {
        choices.push({ options: [evidence], answer: right.has(keyOf(span)) ? 0 : -1 });
      }
    }
  }
  const judge = choices.length < fewestChoices ? undefined : trainChooser(choices, judgeSettings);

  return (tokens) => {
    const recalled = recall({ tokens });
    const features = tokenFeatures(tokens, typeOf, recalled);
    table.renumber(features);
    const judged = propose(average, { tokens, recalled, features }, typeOf)
      .map(([span, evidence]) => ({ ...span, probability: judge?.([evidence])[0] ?? span.probability }))
      .filter((span) => span.probability >= leastMention);
    return withoutOverlaps(judged.sort((a, b) => b.probability - a.probability));
  };
}
