import {
  type Annotation,
  answerColumn,
  codeKey,
  givesMentions,
  hasSpans,
  type Released,
  type ScoringOptions,
  writeTable,
} from "@goldrun/scoring";
import { type BaselineName, baselines } from "./baselines.ts";
import { CannotBuild } from "./cannot-build.ts";
import { groupBy } from "./frequency.ts";
import { type Progress, silent } from "./progress.ts";

/** Each document's codes once, the most often mentioned first. */
function documentCodes(rows: readonly Annotation[]): Annotation[] {
  return [...groupBy(rows, (row) => row.document)].flatMap(([document, own]) =>
    [...groupBy(own, ({ code = "" }) => codeKey(code)).values()]
      .sort((a, b) => b.length - a.length)
      .map(([first]) => ({ document, code: first?.code })),
  );
}

function rowsFor(options: ScoringOptions, predicted: Annotation[]): Annotation[] {
  if (answerColumn(options) !== "code" || options.endToEnd) return predicted;
  const coded = predicted.filter((row) => row.code !== undefined);
  return hasSpans(options) ? coded : documentCodes(coded);
}

/** Passes progress on only when it has moved by a hundredth or to another step, since a site stores each report. */
function thinned(progress: Progress): Progress {
  let last = "";
  return (fraction, step) => {
    const report = `${Math.floor(100 * fraction)} ${step}`;
    if (report !== last) progress(fraction, step);
    last = report;
  };
}

/** A baseline's run, as a table. The same released data always gives the same bytes. Throws `CannotBuild`. */
export function buildBaseline(name: BaselineName, released: Released, onProgress: Progress = silent): Uint8Array {
  const { options, train, trainTexts, texts, gazetteer } = released;
  const has = { train: !!train?.length, trainTexts: !!trainTexts?.size, texts: !!texts?.size, codes: !!gazetteer };
  const lacking = baselines[name].lacks(options, has);
  if (lacking) throw new CannotBuild(`${name} ${lacking}.`);
  if (givesMentions(options) && !released.mentions)
    throw new CannotBuild(`${name} needs the given mentions (mentions).`);
  const rows = rowsFor(options, baselines[name].predict(released, thinned(onProgress)));
  if (rows.length === 0) {
    throw new CannotBuild(
      `${name} predicts nothing here, and an empty run would be rejected. Check that what it learns from is for this sub-task and language.`,
    );
  }
  onProgress(1, "Done");
  return writeTable(rows, options);
}
