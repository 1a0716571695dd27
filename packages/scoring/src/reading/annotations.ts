import { badOffsets } from "../checks/offsets.ts";
import { isNoClass } from "../identity/keys.ts";
import { defaultLimits, type Limits } from "../limits.ts";
import { classesOf, type FileOptions, hasSpans } from "../options/options.ts";
import { Refusal } from "../problems.ts";
import type { Annotation, Problem, Source } from "../values.ts";
import { type Shape, shapeOf } from "./columns.ts";
import { readRows } from "./read-rows.ts";
import type { Rows } from "./rows.ts";

export interface Annotations {
  annotations: Annotation[];
  /** Every document that is named, by a row or by an empty `.ann`. */
  documents: string[];
  /** An error means that nothing could be read. */
  problems: Problem[];
}

/**
 * Plain rows in the file's order, with labels spelled as the options spell them. Repeats and dropped labels are kept.
 * Rows with bad offsets are left out, with a warning.
 */
export function readAnnotations(source: Source, options: FileOptions, limits: Limits = defaultLimits): Annotations {
  return readAnnotationsOfShape(source, shapeOf(options), options, limits);
}

export function readAnnotationsOfShape(
  source: Source,
  shape: Shape,
  options: FileOptions,
  limits: Limits,
): Annotations {
  try {
    const { rows, problems } = readRows(source, shape, limits, true);
    const annotationAt = annotationsOf(rows, options);
    const annotations: Annotation[] = [];
    for (let row = 0; row < rows.length; row++) {
      if (rows.hasSpan(row) || !hasSpans(options)) annotations.push(annotationAt(row));
    }
    if (hasSpans(options)) problems.push(...badOffsets(rows, "Such rows are left out."));
    return { annotations, documents: rows.documents(), problems };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { annotations: [], documents: [], problems: [error.problem] };
  }
}

/** Turns rows into plain values, which leave out the cells that are empty and the offsets that are bad. */
export function annotationsOf(rows: Rows, options: FileOptions): (row: number) => Annotation {
  const classes = classesOf(options);
  const known = [...(options.labels ?? []), ...(options.dropLabels ?? []), ...classes];
  const spellings = new Map(known.map((name) => [name.toUpperCase(), name]));
  const respell = (name: string): string => spellings.get(name.toUpperCase()) ?? name;

  return (row) => {
    const annotation: Annotation = { document: rows.document.at(row) };
    if (rows.label.ids[row]) annotation.label = respell(rows.label.at(row));
    if (rows.hasSpan(row)) {
      annotation.start = rows.start[row] as number;
      annotation.end = rows.end[row] as number;
    }
    if (rows.text[row]) annotation.text = rows.text[row];
    if (rows.code.ids[row]) annotation.code = rows.code.at(row);
    if (rows.source.ids[row]) annotation.source = rows.source.at(row);
    if (!isNoClass(rows.class.at(row), classes)) annotation.class = respell(rows.class.at(row));
    return annotation;
  };
}
