import { mix, seededRandom, shuffled } from "../learning/random.ts";
import { longestSentence, type Range } from "../text/tokens.ts";
import { Chain, type LikelySpan } from "./chain.ts";

/** The numbers of each token's features: those of token `t` lie from `offsets[t]` up to `offsets[t + 1]`. */
export interface Features {
  offsets: Int32Array;
  ids: Int32Array;
}

/** One sentence of a document, with the document's features and right tags. */
export interface Example extends Range {
  features: Features;
  tags: Int32Array;
}

/** A small training set is gone through more often, until about this many sentences have been seen. */
const fewestSentences = 20_000;
const fewestEpochs = 8;
const mostEpochs = 100;
const learningRate = 0.06;
/** The share of features hidden from each update, so that no feature is leaned on alone. */
const dropout = 0.4;
/** Most tokens are soon tagged right; skipping errors this small halves the time. */
const negligible = 0.005;
const damping = 1;

/** A linear-chain conditional random field, trained by AdaGrad. */
export class Crf {
  private readonly chain: Chain;
  private readonly weights: Float32Array;
  private readonly stepWeights: Float64Array;
  private readonly expected: Float64Array;

  constructor(labels: number, featureCount: number) {
    this.chain = new Chain(labels, longestSentence);
    this.weights = new Float32Array(featureCount * this.chain.tags);
    this.stepWeights = new Float64Array(this.chain.steps.length);
    this.expected = new Float64Array(this.chain.steps.length);
  }

  train(examples: readonly Example[], seed: number, onEpoch: (fraction: number) => void): void {
    const epochs = Math.min(mostEpochs, Math.max(fewestEpochs, Math.ceil(fewestSentences / examples.length)));
    const random = seededRandom(seed);
    const squares = new Float32Array(this.weights.length / this.chain.tags).fill(damping);
    const stepSquares = new Float64Array(this.stepWeights.length).fill(damping);
    let noise = mix(seed, 1) | 1;
    let kept: Features = { offsets: new Int32Array(longestSentence + 1), ids: new Int32Array(0) };
    for (let epoch = 0; epoch < epochs; epoch++) {
      const rate = learningRate * Math.min(1, (2 * (epochs - epoch)) / (epochs + 1));
      for (const { features, tags, from, to } of shuffled(examples, random)) {
        const { offsets, ids } = features;
        const needed = (offsets[to] ?? 0) - (offsets[from] ?? 0) + 1;
        if (kept.ids.length < needed) kept = { ...kept, ids: new Int32Array(2 * needed) };
        let size = 0;
        for (let token = from; token < to; token++) {
          for (let i = offsets[token] ?? 0, end = offsets[token + 1] ?? 0; i < end; i++) {
            noise = (Math.imul(noise, 1664525) + 1013904223) | 0;
            kept.ids[size] = ids[i] ?? 0;
            size += +(noise >>> 24 >= dropout * 256);
          }
          kept.offsets[token - from + 1] = size;
        }
        const right = tags.subarray(from, to);
        this.solve(kept, { from: 0, to: to - from }, 1 / (1 - dropout));
        this.learnTags(kept, right, squares, rate);
        this.learnSteps(right, stepSquares, rate);
      }
      onEpoch((epoch + 1) / epochs);
    }
  }

  /** Adds a share of another field's weights to this one's. */
  absorb(other: Crf, share: number): void {
    for (const name of ["weights", "stepWeights"] as const) {
      const own = this[name];
      const theirs = other[name];
      for (let i = 0; i < own.length; i++) own[i] = (own[i] ?? 0) + share * (theirs[i] ?? 0);
    }
    for (const [step, weight] of this.stepWeights.entries()) this.chain.steps[step] = Math.exp(weight);
  }

  /** The sentence's mentions that are at least this probable, in the document's token numbers. */
  spans(features: Features, sentence: Range, least: number): LikelySpan[] {
    this.solve(features, sentence, 1);
    return this.chain
      .spans(least)
      .map((span) => ({ ...span, from: span.from + sentence.from, to: span.to + sentence.from }));
  }

  private solve({ offsets, ids }: Features, { from, to }: Range, scale: number): void {
    const { weights } = this;
    const { tags, factors } = this.chain;
    for (let token = from; token < to; token++) {
      const row = (token - from) * tags;
      const first = offsets[token] ?? 0;
      const end = offsets[token + 1] ?? 0;
      // Only differences between tags matter, so "outside" has no weights, and each label's four are summed together.
      factors[row] = 0;
      for (let tag = 1; tag < tags; tag += 4) {
        let a = 0;
        let b = 0;
        let c = 0;
        let d = 0;
        for (let i = first; i < end; i++) {
          const cell = (ids[i] ?? 0) * tags + tag;
          a += weights[cell] ?? 0;
          b += weights[cell + 1] ?? 0;
          c += weights[cell + 2] ?? 0;
          d += weights[cell + 3] ?? 0;
        }
        factors[row + tag] = a;
        factors[row + tag + 1] = b;
        factors[row + tag + 2] = c;
        factors[row + tag + 3] = d;
      }
      for (let tag = 0; tag < tags; tag++) {
        const score = (factors[row + tag] ?? 0) * scale;
        factors[row + tag] = Math.exp(Math.max(-60, Math.min(60, score)));
      }
    }
    this.chain.solve(to - from, this.expected.fill(0));
  }

  private learnTags({ offsets, ids }: Features, right: Int32Array, squares: Float32Array, rate: number): void {
    const { chain, weights } = this;
    const { tags } = chain;
    const errors = new Float64Array(tags);
    for (let token = 0; token < right.length; token++) {
      if (chain.probability(token, right[token] ?? 0) > 1 - negligible) continue;
      let square = 0;
      for (let tag = 0; tag < tags; tag++) {
        const error = +(tag === right[token]) - chain.probability(token, tag);
        errors[tag] = error;
        square += error * error;
      }
      for (let tag = 1; tag < tags; tag++) errors[tag] = (errors[tag] ?? 0) - (errors[0] ?? 0);
      for (let i = offsets[token] ?? 0, end = offsets[token + 1] ?? 0; i < end; i++) {
        const id = ids[i] ?? 0;
        const seen = (squares[id] ?? 0) + square;
        squares[id] = seen;
        const pace = rate / Math.sqrt(seen);
        for (let tag = 1; tag < tags; tag++) {
          weights[id * tags + tag] = (weights[id * tags + tag] ?? 0) + pace * (errors[tag] ?? 0);
        }
      }
    }
  }

  private learnSteps(right: Int32Array, squares: Float64Array, rate: number): void {
    const { chain, expected, stepWeights } = this;
    for (let token = 1; token < right.length; token++) {
      const step = chain.step(right[token - 1] ?? 0, right[token] ?? 0);
      expected[step] = (expected[step] ?? 0) - 1;
    }
    for (let step = 0; step < expected.length; step++) {
      const excess = expected[step] ?? 0;
      if (Math.abs(excess) < negligible) continue;
      squares[step] = (squares[step] ?? 0) + excess * excess;
      stepWeights[step] = (stepWeights[step] ?? 0) - (rate * excess) / Math.sqrt(squares[step] ?? 1);
      chain.steps[step] = Math.exp(stepWeights[step] ?? 0);
    }
  }
}
