import { checkRows, emptiness } from "./checks/check.ts";
import { unknownLabels } from "./checks/labels.ts";
import { badOffsets } from "./checks/offsets.ts";

import { rowsWhere } from "./identity/items.ts";
import { keyRows, type Numbering, ownNumbering } from "./identity/keys.ts";
import { Names } from "./identity/names.ts";
import { givenItems, type Side, selectSide } from "./matching/select.ts";
import { locator } from "./metrics/distances.ts";
import { type Slices, slicesOf } from "./metrics/slices.ts";
import { answerColumn, givesMentions, hasSpans, type ScoringOptions } from "./options/options.ts";
import { isError, quote, readingInput, rowsHave, UnusableInput, unusable } from "./problems.ts";
import { annotationsOf } from "./reading/annotations.ts";
import { type Shape, shapeOf } from "./reading/columns.ts";
import { readDocumentList } from "./reading/document-list.ts";
import { type Reading, readRows } from "./reading/read-rows.ts";
import type { Rows } from "./reading/rows.ts";
import { asGivenMentions, type Released } from "./released.ts";
import type { Annotation, Problem, Source } from "./values.ts";
import { writeTable } from "./writing/table.ts";

/** All that a board is scored against, prepared once for any number of runs. */
export interface Reference {
  /** With the given mentions, where the kind has them. */
  released: Released;
  /** The documents that the gold names, sorted. */
  goldDocuments: string[];
  /** Sorted. A `Tally` is in this order. */
  scoredDocuments: string[];
  /** BRAT can name a document that has no annotation. A table cannot. */
  goldNamesEmptyDocuments: boolean;
  /** For the scorer alone. */
  gold: {
    reading: Reading;
    unknownLabels: Problem[];
    side: Side;
    slices: Slices;
    /** Numbers a run as the gold was numbered. */
    numberRun(): Numbering;
  };
}

export interface ReferenceSources {
  released: Released;
  gold: Source;
  /** Which documents are scored: those that the gold names (the default), all the texts, or a list. */
  documents?: "gold" | "all" | Source | undefined;
}

/** Throws `UnusableInput`. */
export function prepareReference({ released, gold, documents = "gold" }: ReferenceSources): Reference {
  const { options, limits } = released;
  if (options.places === "geonames" && !released.geonames) {
    throw unusable("geonames", "missing", "Scoring GeoNames ids needs a GeoNames dump, for their coordinates.");
  }
  const reading = readingInput("gold", () => readRows(gold, goldShapeOf(options), limits, hasSpans(options)));
  const { rows } = reading;
  const empty = emptiness(rows, options);
  const ofLabels = empty ? [empty] : readingInput("gold", () => labelFaults(rows, options));
  refuse(ofLabels.filter(isError));

  const goldDocuments = rows.documents().sort();
  const scoredDocuments = documents === "gold" ? goldDocuments : listedDocuments(documents, released).sort();
  const places = new Map(scoredDocuments.map((name, place) => [name, place]));
  const codes = new Names();
  const numbering: Numbering = {
    side: "gold",
    document: (name) => places.get(name),
    code: (key) => codes.idOf(key),
    coordinates: (code) => {
      const point = options.places === "geonames" ? released.geonames?.locate(code) : undefined;
      return point && `at ${point.latitude} ${point.longitude}`;
    },
  };
  const side = selectSide(keyRows(rows, options, numbering), released, numbering);
  if (side.items.rows.length === 0) throw nothingToScore(side, documents, gold.name, options);
  if (hasSpans(options)) {
    refuse(badOffsets(rows, "No run could match such rows: correct or remove them.", { among: side.items.rows }));
  }
  refuseUnlocated(side, released);

  return {
    released:
      givesMentions(options) && !released.mentions ? { ...released, mentions: mentionsIn(rows, options) } : released,
    goldDocuments,
    scoredDocuments,
    goldNamesEmptyDocuments: rows.isBrat,
    gold: {
      reading,
      unknownLabels: ofLabels,
      side,
      slices: slicesOf(side, released),
      numberRun: () => ({ ...numbering, side: "run", code: codes.extension() }),
    },
  };
}

/** What an organizer should hear about a gold that can be used. */
export function goldProblems({ gold, released }: Reference): Problem[] {
  return checkRows(gold.reading, released, "gold");
}

/** The table that participants download: document, label, offsets and text, sorted by document and offsets. */
export function givenMentions({ released }: Reference): Uint8Array {
  if (!givesMentions(released.options)) throw new RangeError(`Kind ${released.options.kind} gives no mentions.`);
  return writeTable(released.mentions ?? [], { kind: "mentions" });
}

function goldShapeOf(options: ScoringOptions): Shape {
  const shape = shapeOf(options);
  return options.source === undefined ? shape : { ...shape, required: [...shape.required, "source"] };
}

function labelFaults(rows: Rows, options: ScoringOptions): Problem[] {
  const keys = keyRows(rows, options, ownNumbering());
  return unknownLabels(keys.rows, keys.kept, options, "gold");
}

function refuse(faults: Problem[]): void {
  if (faults.length === 0) return;
  throw new UnusableInput(
    "gold",
    faults.map((fault) => ({ ...fault, severity: "error" })),
  );
}

function listedDocuments(documents: "all" | Source, { texts, limits }: Released): string[] {
  if (documents !== "all") return readingInput("documents", () => readDocumentList(documents, limits));
  if (!texts)
    throw unusable(
      "documents",
      "missing",
      "To score all the texts there must be texts. Give them, or list the documents.",
    );
  return [...texts.keys()];
}

function nothingToScore(
  side: Side,
  documents: ReferenceSources["documents"],
  gold: string,
  options: ScoringOptions,
): UnusableInput {
  if (documents !== "gold" && side.keys.document.every((place) => place < 0)) {
    const message = `None of the scored documents has any gold. The gold has names such as ${quote(side.keys.rows.document.at(0))}: check that they are the same.`;
    return unusable("documents", "unknown-documents", message, typeof documents === "object" ? documents.name : gold);
  }
  const reason =
    side.dropped > 0
      ? "each row has a code outside the gazetteer, and is dropped"
      : `no row has ${options.source ? `the source ${options.source} and ` : ""}a ${answerColumn(options) ?? "label"} that is scored`;
  return unusable(
    "gold",
    "empty",
    `There is nothing to score: ${reason}. Check that this is the gold of this sub-task.`,
    gold,
  );
}

function refuseUnlocated({ keys: { rows }, items }: Side, released: Released): void {
  const locate = locator(released);
  if (!locate) return;
  const unknown = rows.code.where(items.rows, (code) => !locate(code)).sort();
  const [first] = unknown;
  if (first === undefined) return;
  const cure = released.options.places === "geonames" ? "use a GeoNames dump that has them" : "give full Plus Codes";
  const message = `${rowsHave(unknown.length)} a code that cannot be located, such as ${quote(rows.code.at(first))}, so no distance can be measured. Correct the codes, or ${cure}.`;
  throw new UnusableInput("gold", [rows.problem("error", "unknown-code", unknown, message)]);
}

/** From every document of the gold, so that they do not tell which are scored. */
function mentionsIn(rows: Rows, options: ScoringOptions): Annotation[] {
  const keys = keyRows(rows, options, { ...ownNumbering(), side: "gold" });
  const given = rowsWhere(givenItems(keys, options).rows, (row) => rows.hasSpan(row));
  return asGivenMentions(Array.from(given, annotationsOf(rows, options)));
}
