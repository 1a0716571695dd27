import { codeKey, plusCodeArea } from "../identity/codes.ts";
import { distinctItems, findItems, type Items, itemsWhere, rowsWhere, sortItems } from "../identity/items.ts";
import type { Keys, Numbering } from "../identity/keys.ts";
import type { endToEndSets } from "../options/metric-names.ts";
import { findsMentions, givesMentions, isOfSource, type ScoringOptions } from "../options/options.ts";
import { isOutside } from "../reading/gazetteer.ts";
import type { Released } from "../released.ts";

/** What one side, gold or run, puts forward to be matched. */
export interface Side {
  keys: Keys;
  /** Distinct, except that a run's answers to a given mention are all here, best first. */
  items: Items;
  /** Whether a row is dropped for its code. */
  isDropped: (row: number) => boolean;
  dropped: number;
  /** The four further sets of an end-to-end task. */
  sets?: Record<Exclude<(typeof endToEndSets)[number], "ner">, Items>;
  /** The spans that the gold leaves out of the metrics of codes. */
  ignoredSpans: Items;
}

/** The gold's mentions that are handed out, with the first answer for each. */
export function givenItems(keys: Keys, options: ScoringOptions): Items {
  const isAsked = keys.rows.source.test((name) => isOfSource(name, options));
  return distinctItems(
    rowsWhere(keys.kept, (row) => keys.answer[row] !== 0 && isAsked(row)),
    keys.span,
  );
}

/** Applies the rules on repeats and on dropped rows. A run's side needs the gold's. */
export function selectSide(keys: Keys, released: Released, numbering: Numbering, gold?: Side): Side {
  const { options, gazetteer } = released;
  const all = answersOf(keys, options, numbering.side);
  const ignoredSpans = gold?.ignoredSpans ?? spansWithCode(keys, all, options.ignoreCode);
  const inCodeMetrics = (items: Items): Items => withoutSpans(keys, items, ignoredSpans);
  const drops = options.outsideGazetteer === "drop-both" || (options.outsideGazetteer === "drop-run" && gold);
  const isDropped = gazetteer && drops ? keys.rows.code.test((cell) => isOutside(gazetteer, cell)) : () => false;
  if (options.endToEnd) {
    return {
      keys,
      items: all,
      isDropped,
      dropped: 0,
      ignoredSpans,
      sets: furtherSets(keys, all, numbering, inCodeMetrics),
    };
  }

  const counted = inCodeMetrics(all);
  const kept = gazetteer && drops ? itemsWhere(counted, (row) => !isDropped(row)) : counted;
  // A dropped candidate keeps its rank, so that the next does not become the answer.
  const items = gold && givesMentions(options) ? counted : kept;
  const identity = options.kind === "linked-mentions" ? [...items.identity, keys.code] : items.identity;
  const dropped = counted.rows.length - kept.rows.length;
  return { keys, items: { identity, rows: items.rows }, isDropped, dropped, ignoredSpans };
}

/** Each thing that a file says once, before any is dropped for its code. */
export function answersOf(keys: Keys, options: ScoringOptions, side: Numbering["side"]): Items {
  if (findsMentions(options)) return distinctItems(keys.kept, keys.subject);
  if (givesMentions(options) && side === "gold") return givenItems(keys, options);
  const answered = rowsWhere(keys.kept, (row) => keys.answer[row] !== 0);
  if (givesMentions(options)) return sortItems(answered, keys.span);
  return distinctItems(answered, [keys.document, keys.answer]);
}

function spansWithCode(keys: Keys, items: Items, code: string | undefined): Items {
  if (code === undefined) return { identity: keys.span, rows: new Int32Array(0) };
  const withCode = keys.rows.code.where(items.rows, (cell) => codeKey(cell) === codeKey(code));
  return distinctItems(withCode, keys.span);
}

function withoutSpans(keys: Keys, items: Items, spans: Items): Items {
  if (spans.rows.length === 0) return items;
  const bySpan = sortItems(items.rows, keys.span);
  const isIgnored = new Uint8Array(keys.rows.length);
  for (const [position, found] of findItems(bySpan, spans).entries()) {
    if (found >= 0) isIgnored[bySpan.rows[position] as number] = 1;
  }
  return itemsWhere(items, (row) => !isIgnored[row]);
}

function furtherSets(
  keys: Keys,
  mentions: Items,
  numbering: Numbering,
  inCodeMetrics: (items: Items) => Items,
): Side["sets"] {
  const coded = inCodeMetrics(mentions).rows;
  const ofSource = (source: string): Int32Array =>
    keys.rows.source.where(coded, (name) => name.toUpperCase() === source);
  const area = keys.rows.code.map((cell) => numbering.code(plusCodeArea(cell)));
  return {
    geonames: distinctItems(ofSource("GN"), [...keys.span, keys.code]),
    pluscodes: distinctItems(ofSource("PC"), [...keys.span, area]),
    snomed: { identity: [...keys.subject, keys.code], rows: ofSource("SCTID") },
    classification: {
      identity: [...keys.subject, keys.class],
      rows: rowsWhere(mentions.rows, (row) => keys.class[row] !== 0),
    },
  };
}
