export { CodePointText } from "./code-points.ts";
export { codeKey, codeParts, hasLostDigits } from "./identity/codes.ts";
export { byName, documentName } from "./identity/names.ts";
export * from "./library.ts";
export type { FurtherSet } from "./matching/judge.ts";
export { type NearText, NearTexts } from "./metrics/near-texts.ts";
export * from "./metrics/tally.ts";
export { furtherSetNames, primaryMetricsOf, splitMetric } from "./options/metric-names.ts";
export {
  answerColumn,
  classesOf,
  type FileOptions,
  findsMentions,
  givesMentions,
  hasSpans,
  isDropped,
  kinds,
} from "./options/options.ts";
export { type Prediction, predictions } from "./outcomes.ts";
export { readingInput } from "./problems.ts";
export { type AnyAnnotations, anyAnnotations } from "./reading/any-annotations.ts";
export { splitLine } from "./reading/cells.ts";
export { columnsOf } from "./reading/columns.ts";
export { readDocumentList } from "./reading/document-list.ts";
export { isClutter, unpackZip } from "./reading/entries.ts";
export type { Gazetteer } from "./reading/gazetteer.ts";
export { type PlainRow, readPlainTable, readTextFiles, type TextFile } from "./reading/plain.ts";
export { splitRuns } from "./reading/split-runs.ts";
export { textsBesideBrat } from "./reading/texts.ts";
export { isZip } from "./reading/zip.ts";
export { givenMentions, goldProblems } from "./reference.ts";
export { checkOffline } from "./score.ts";
export { packTexts } from "./writing/pack-texts.ts";
export { zipFolder } from "./writing/zip-folder.ts";
