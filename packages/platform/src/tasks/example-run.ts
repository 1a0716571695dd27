import {
  type Annotation,
  answerColumn,
  classesOf,
  givesMentions,
  isDropped,
  type Limits,
  readAnnotations,
  resolveOptions,
  SCORER_VERSION,
  type ScoreSpec,
  type ScoringOptions,
  writeTable,
} from "@goldrun/scoring";
import type { Derivation } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";

const ROWS = 3;
const LONGEST_ROW = 300;

const asText = (rows: Annotation[], options: ScoringOptions): string =>
  new TextDecoder().decode(writeTable(rows, options));

/** The first short rows of the training data, written as a run. Null if none would do. */
export const exampleFromTraining: Derivation<{ score: ScoreSpec; train: NamedBlob; limits: Limits }, string | null> = {
  name: "example-from-training",
  version: `1/${SCORER_VERSION}`,
  lane: "fast",
  async compute({ score, train, limits }, { read }) {
    const options = resolveOptions(score);
    const answer = answerColumn(options);
    const rows: Annotation[] = [];
    for (const row of readAnnotations(await read(train), options, limits).annotations) {
      const isAsked = !givesMentions(options) || !options.source || row.source === options.source;
      const isScored = !isDropped(options, row.label ?? "") && (!answer || row[answer]);
      const cells = Object.values(row).join("");
      if (isAsked && isScored && cells.length < LONGEST_ROW && !/\p{Cc}/u.test(cells)) rows.push(row);
      if (rows.length === ROWS) break;
    }
    return rows.length > 0 ? asText(rows, options) : null;
  },
};

export function inventedExample(options: ScoringOptions): string {
  const classes = classesOf(options);
  const labels = answerColumn(options) === "class" ? [] : options.labels;
  const code = (row: number): string => (options.places === "pluscodes" ? `8FH4952${row}+2X` : `100${row}`);
  const mentions = [
    { document: "document-1", start: 12, text: "first mention" },
    { document: "document-1", start: 87, text: "another one" },
    { document: "document-2", start: 0, text: "Third" },
  ];
  const rows = mentions.map((mention, row) => ({
    ...mention,
    end: mention.start + mention.text.length,
    label: labels[row % labels.length] ?? "LABEL",
    code: code(row + 2),
    source: options.source ?? "SCTID",
    class: classes[row % classes.length],
  }));
  return asText(options.kind === "document-classes" ? rows.slice(1) : rows, options);
}
