import {
  type Annotation,
  answerColumn,
  byName,
  evaluate,
  type Metrics,
  metricOf,
  predictions,
  type Reference,
  type Released,
  type ScoringOptions,
  type Source,
  writeTable,
} from "@goldrun/scoring";
import { range } from "d3-array";
import { inTextOrder } from "../corpus/corpus.ts";
import { detached, entryOf } from "../gathering.ts";
import { headlineMetrics } from "../metric-columns.ts";

export interface VotedAnnotation extends Annotation {
  votes: number;
}

/** A code or class that the sub-task does not compare is one voter's word, and must not pass for the vote's. */
function votedPart(annotation: Annotation, options: ScoringOptions): Annotation {
  if (options.endToEnd) return annotation;
  const { code, source, class: given, ...subject } = annotation;
  const column = answerColumn(options);
  return { ...subject, ...(column === "code" && { code, source }), ...(column === "class" && { class: given }) };
}

/** Counts votes one run at a time, so that no two runs need be in memory together. */
export class Ballot {
  runs = 0;
  readonly #released: Pick<Released, "options" | "limits">;
  readonly #counts: (document: string) => boolean;
  /** `places` sums where the item stood among each voter's rows for its document. */
  readonly #items = new Map<string, { annotation: Annotation; votes: number; places: number }>();

  /** `counts` picks the documents to vote on. */
  constructor(released: Pick<Released, "options" | "limits">, counts: (document: string) => boolean = () => true) {
    this.#released = released;
    this.#counts = counts;
  }

  /** Throws `UnusableInput` if the run cannot be read. */
  add(run: Source): void {
    const { options, limits } = this.#released;
    const rowsSoFar = new Map<string, number>();
    for (const { key, annotation } of predictions(options, run, limits)) {
      if (!this.#counts(annotation.document)) continue;
      const place = rowsSoFar.get(annotation.document) ?? 0;
      rowsSoFar.set(annotation.document, place + 1);
      const item = entryOf(this.#items, key, () => ({
        annotation: detached(votedPart(annotation, options)),
        votes: 0,
        places: 0,
      }));
      item.votes += 1;
      item.places += place;
    }
    this.runs += 1;
  }

  /**
   * The items with at least `votes`. Of rival answers the one with most votes comes first, and so is the answer. A tie
   * goes to the earlier run or, for ranked codes, to the code that its voters ranked higher.
   */
  elected(votes: number): VotedAnnotation[] {
    const isRanked = this.#released.options.kind === "ranked-codes";
    return [...this.#items.values()]
      .filter((item) => item.votes >= votes)
      .sort(
        (a, b) =>
          byName(a.annotation.document, b.annotation.document) ||
          inTextOrder(a.annotation, b.annotation) ||
          b.votes - a.votes ||
          (isRanked ? a.places - b.places : 0),
      )
      .map(({ annotation, votes }) => ({ ...annotation, votes }));
  }
}

export interface VoteScore {
  votes: number;
  metrics: Metrics;
}

/** What the combined run scores at each number of votes. */
export function scoresByVotes(reference: Reference, ballot: Ballot): VoteScore[] {
  const { options } = reference.released;
  const scored = new Set(reference.scoredDocuments);
  let items = ballot.elected(1).filter(({ document }) => scored.has(document));
  return range(1, ballot.runs + 1).map((votes) => {
    items = items.filter((item) => item.votes >= votes);
    const { result } = evaluate(reference, { name: "combined.tsv", bytes: writeTable(items, options) });
    if (!result) throw new Error("The combined run could not be read back.");
    const headlines = headlineMetrics(options).map((name) => [name, metricOf(result, name)]);
    return { votes, metrics: { ...result.metrics, ...Object.fromEntries(headlines) } };
  });
}
