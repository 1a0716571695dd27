import { byName } from "./identity/names.ts";
import { defaultLimits, type Limits } from "./limits.ts";
import { hasSpans, type ScoringOptions } from "./options/options.ts";
import { type InputName, isError, readingInput, UnusableInput, unusable } from "./problems.ts";
import { readAnnotationsOfShape } from "./reading/annotations.ts";
import { type Shape, shapeOf, spansShape } from "./reading/columns.ts";
import { type Gazetteer, readGazetteer } from "./reading/gazetteer.ts";
import { type GeoNames, readGeoNames } from "./reading/geonames.ts";
import { textsBesideBrat, textsIn } from "./reading/texts.ts";
import type { Annotation, Source, Texts } from "./values.ts";

/** What a participant has. It has no place for gold, so whatever takes only this cannot leak any. */
export interface Released {
  options: ScoringOptions;
  limits: Limits;
  texts?: Texts;
  /** Only document, label, offsets and text: one for each span, sorted. */
  mentions?: Annotation[];
  gazetteer?: Gazetteer;
  geonames?: GeoNames;
  /** As written: repeats and dropped labels (see `isDropped`) are kept, and so are BRAT's spans, whatever the kind. */
  train?: Annotation[];
  trainTexts?: Texts;
}

export interface ReleasedSources {
  options: ScoringOptions;
  texts?: Source | undefined;
  mentions?: Source | undefined;
  codes?: Source | undefined;
  geonames?: Source | undefined;
  train?: readonly Source[] | undefined;
  trainTexts?: Source | undefined;
  limits?: Limits | undefined;
}

/** Throws `UnusableInput`. */
export function readReleased(sources: ReleasedSources): Released {
  const { options, texts, mentions, codes, geonames, train = [], trainTexts, limits = defaultLimits } = sources;
  const annotationsIn = (input: InputName, source: Source, shape: Shape): Annotation[] => {
    const { annotations, problems } = readAnnotationsOfShape(source, shape, options, limits);
    if (problems.some(isError)) throw new UnusableInput(input, problems);
    if (annotations.length > 0) return annotations;
    const expected = `a table or BRAT files with ${hasSpans(options) ? "mentions" : "rows"} in them`;
    throw unusable(input, "empty", `There is no annotation here. Expected ${expected}.`, source.name);
  };

  const released: Released = { options, limits };
  if (texts) released.texts = readingInput("texts", () => textsIn(texts, limits));
  if (mentions) released.mentions = asGivenMentions(annotationsIn("mentions", mentions, spansShape));
  if (codes) released.gazetteer = readingInput("codes", () => readGazetteer(codes, limits));
  if (geonames) released.geonames = readingInput("geonames", () => readGeoNames(geonames, limits));
  if (train.length > 0) released.train = train.flatMap((source) => annotationsIn("train", source, shapeOf(options)));
  const ofTraining = [
    ...train.flatMap((source) => readingInput("train", () => textsBesideBrat(source, limits))),
    ...(trainTexts ? readingInput("trainTexts", () => textsIn(trainTexts, limits)) : []),
  ];
  if (ofTraining.length > 0) released.trainTexts = new Map(ofTraining);
  return released;
}

/** Strips the answers, and the order, which could tell of them. */
export function asGivenMentions(annotations: Annotation[]): Annotation[] {
  const bySpan = (a: Annotation, b: Annotation): number =>
    byName(a.document, b.document) || (a.start ?? 0) - (b.start ?? 0) || (a.end ?? 0) - (b.end ?? 0);
  return annotations
    .map(({ document, label, start, end, text }) => ({
      document,
      ...(label && { label }),
      start,
      end,
      ...(text && { text }),
    }))
    .sort(bySpan)
    .filter((mention, index, sorted) => index === 0 || bySpan(mention, sorted[index - 1] as Annotation) !== 0);
}
