import type { Range } from "../text/tokens.ts";

/** A mention in tokens, with its label's number. */
export interface Span extends Range {
  label: number;
}

export interface LikelySpan extends Span {
  probability: number;
}

// Tag 0 is outside any mention. Each label then has four: a mention's first, inner and last token, and a lone one.
const outside = 0;
const firstTag = (label: number): number => 1 + 4 * label;
const innerTag = (label: number): number => 2 + 4 * label;
const lastTag = (label: number): number => 3 + 4 * label;
const loneTag = (label: number): number => 4 + 4 * label;

export function tagsOf(spans: readonly Span[], length: number): Int32Array {
  const tags = new Int32Array(length).fill(outside);
  for (const { from, to, label } of spans) {
    tags.fill(innerTag(label), from, to);
    tags[from] = firstTag(label);
    tags[to - 1] = to - from === 1 ? loneTag(label) : lastTag(label);
  }
  return tags;
}

/** The forward-backward algorithm over one sentence at a time, through well-formed tag sequences only. */
export class Chain {
  readonly tags: number;
  /** Each allowed step's tag before and tag after. */
  readonly before: Int32Array;
  readonly after: Int32Array;
  /** Each step's factor. The caller sets these, and `factors`, before `solve`. */
  readonly steps: Float64Array;
  /** Each token's factor for each tag. */
  readonly factors: Float64Array;
  private readonly forward: Float64Array;
  private readonly backward: Float64Array;
  private readonly opens: number[] = [outside];
  private readonly closes: number[] = [outside];
  private readonly stepNumber: Int32Array;
  private length = 0;

  constructor(
    private readonly labels: number,
    longest: number,
  ) {
    this.tags = 1 + 4 * labels;
    const pairs: [number, number][] = [];
    for (let label = 0; label < labels; label++) {
      this.opens.push(firstTag(label), loneTag(label));
      this.closes.push(lastTag(label), loneTag(label));
      for (const tag of [firstTag(label), innerTag(label)]) pairs.push([tag, innerTag(label)], [tag, lastTag(label)]);
    }
    for (const closed of this.closes) for (const opened of this.opens) pairs.push([closed, opened]);
    this.before = Int32Array.from(pairs, ([tag]) => tag);
    this.after = Int32Array.from(pairs, ([, tag]) => tag);
    this.stepNumber = new Int32Array(this.tags * this.tags).fill(-1);
    for (const [step, [from, to]] of pairs.entries()) this.stepNumber[from * this.tags + to] = step;
    this.steps = new Float64Array(pairs.length).fill(1);
    this.factors = new Float64Array(longest * this.tags);
    this.forward = new Float64Array(longest * this.tags);
    this.backward = new Float64Array(longest * this.tags);
  }

  step(before: number, after: number): number {
    return this.stepNumber[before * this.tags + after] ?? -1;
  }

  /** Adds to `expected` how often each step is expected to be taken. Rescales `factors` so that nothing underflows. */
  solve(length: number, expected: Float64Array): void {
    const { tags, before, after, steps, factors, forward, backward } = this;
    this.length = length;
    forward.fill(0, 0, length * tags);
    backward.fill(0, 0, length * tags);
    for (const tag of this.opens) forward[tag] = 1;
    const last = (length - 1) * tags;
    for (let row = 0; row <= last; row += tags) {
      for (let step = 0; row > 0 && step < steps.length; step++) {
        const cell = row + (after[step] ?? 0);
        forward[cell] = (forward[cell] ?? 0) + (forward[row - tags + (before[step] ?? 0)] ?? 0) * (steps[step] ?? 0);
      }
      let total = 0;
      for (let cell = row; cell < row + tags; cell++) total += (forward[cell] ?? 0) * (factors[cell] ?? 0);
      for (let cell = row; cell < row + tags; cell++) {
        factors[cell] = (factors[cell] ?? 0) / total;
        forward[cell] = (forward[cell] ?? 0) * (factors[cell] ?? 0);
      }
    }
    let closed = 0;
    for (const tag of this.closes) closed += forward[last + tag] ?? 0;
    for (const tag of this.closes) backward[last + tag] = 1 / closed;
    for (let row = last; row > 0; row -= tags) {
      for (let step = 0; step < steps.length; step++) {
        const source = row - tags + (before[step] ?? 0);
        const target = row + (after[step] ?? 0);
        const onward = (steps[step] ?? 0) * (factors[target] ?? 0) * (backward[target] ?? 0);
        backward[source] = (backward[source] ?? 0) + onward;
        expected[step] = (expected[step] ?? 0) + onward * (forward[source] ?? 0);
      }
    }
  }

  probability(token: number, tag: number): number {
    const cell = token * this.tags + tag;
    return (this.forward[cell] ?? 0) * (this.backward[cell] ?? 0);
  }

  /** Every mention of the solved sentence that is at least this probable. */
  spans(least: number): LikelySpan[] {
    const { tags, steps, factors, forward, backward } = this;
    const found: LikelySpan[] = [];
    for (let from = 0; from < this.length; from++) {
      for (let label = 0; label < this.labels; label++) {
        const alone = this.probability(from, loneTag(label));
        if (alone >= least) found.push({ from, to: from + 1, label, probability: alone });
        let tag = firstTag(label);
        let path = forward[from * tags + tag] ?? 0;
        for (let at = from + 1; at < this.length && path * (backward[(at - 1) * tags + tag] ?? 0) >= least; at++) {
          const end = at * tags + lastTag(label);
          const probability =
            path * (steps[this.step(tag, lastTag(label))] ?? 0) * (factors[end] ?? 0) * (backward[end] ?? 0);
          if (probability >= least) found.push({ from, to: at + 1, label, probability });
          path *= (steps[this.step(tag, innerTag(label))] ?? 0) * (factors[at * tags + innerTag(label)] ?? 0);
          tag = innerTag(label);
        }
      }
    }
    return found;
  }
}
