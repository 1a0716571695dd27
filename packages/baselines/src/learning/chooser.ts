import { type Random, seededRandom, shuffled } from "./random.ts";

/** What is known of one option: measures, always the same ones in the same order, and any number of hashed facts. */
export interface Evidence {
  measures: readonly number[];
  facts: readonly number[];
}

/** Options of which one is right; `answer` is -1 when none is. */
export interface Choice {
  options: readonly Evidence[];
  answer: number;
}

export interface ChooserSettings {
  epochs: number;
  /** How fast facts are learned. They are many and rare, and overfit sooner than measures. */
  factRate: number;
  /** How many networks are trained, from different starts, and averaged. */
  networks: number;
}

/** Each option's probability of being the right one. What is left over is the probability that none is. */
export type Chooser = (options: readonly Evidence[]) => number[];

interface Input {
  values: Float32Array;
  slots: Int32Array;
}

const hidden = 16;
const rate = 0.05;
const factSlots = 2 ** 20;

function probabilities(scores: readonly number[]): number[] {
  const top = Math.max(0, ...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((sum, value) => sum + value, Math.exp(-top));
  return odds.map((value) => value / total);
}

/** Weights that learn by AdaGrad. */
class Weights {
  readonly values: Float32Array;
  private readonly squares: Float32Array;

  constructor(size: number, start?: () => number) {
    this.values = start ? Float32Array.from({ length: size }, start) : new Float32Array(size);
    this.squares = new Float32Array(size).fill(1);
  }

  nudge(at: number, gradient: number, pace: number): void {
    const seen = (this.squares[at] ?? 1) + gradient * gradient;
    this.squares[at] = seen;
    this.values[at] = (this.values[at] ?? 0) + (pace * gradient) / Math.sqrt(seen);
  }
}

/** One hidden layer over the measures, plus a weight for each fact. */
class Network {
  private readonly inner: Weights;
  private readonly outer: Weights;
  private readonly facts = new Weights(factSlots);
  private readonly activity = new Float64Array(hidden);

  constructor(width: number, random: Random) {
    this.inner = new Weights(hidden * width, () => (random() - 0.5) / Math.sqrt(width));
    this.outer = new Weights(hidden, () => random() - 0.5);
  }

  score({ values, slots }: Input): number {
    const inner = this.inner.values;
    let score = 0;
    for (let unit = 0; unit < hidden; unit++) {
      let sum = 0;
      for (let i = 0, row = unit * values.length; i < values.length; i++)
        sum += (inner[row + i] ?? 0) * (values[i] ?? 0);
      this.activity[unit] = Math.max(0, sum);
      score += Math.max(0, sum) * (this.outer.values[unit] ?? 0);
    }
    for (const slot of slots) score += this.facts.values[slot] ?? 0;
    return score;
  }

  learn(input: Input, error: number, pace: number, factPace: number): void {
    const { values, slots } = input;
    this.score(input);
    for (let unit = 0; unit < hidden; unit++) {
      const activity = this.activity[unit] ?? 0;
      if (activity === 0) continue;
      const share = error * (this.outer.values[unit] ?? 0);
      for (let i = 0; i < values.length; i++)
        this.inner.nudge(unit * values.length + i, share * (values[i] ?? 0), pace);
      this.outer.nudge(unit, error * activity, pace);
    }
    for (const slot of slots) this.facts.nudge(slot, error, factPace);
  }
}

/** Brings each measure to mean 0 and spread 1, and adds a constant input. */
function encoderFor(examples: readonly Evidence[]): (evidence: Evidence) => Input {
  const scales = (examples[0]?.measures ?? []).map((_, i) => {
    const mean = examples.reduce((sum, { measures }) => sum + (measures[i] ?? 0), 0) / examples.length;
    const squares = examples.reduce((sum, { measures }) => sum + ((measures[i] ?? 0) - mean) ** 2, 0);
    const spread = Math.sqrt(squares / examples.length);
    return { mean, factor: spread < 1e-6 ? 0 : 1 / Math.max(spread, 0.1) };
  });
  return ({ measures, facts }) => {
    const values = new Float32Array(scales.length + 1).fill(1);
    for (const [i, { mean, factor }] of scales.entries()) values[i] = ((measures[i] ?? 0) - mean) * factor;
    return { values, slots: new Int32Array(facts.map((fact) => fact & (factSlots - 1))) };
  };
}

export function trainChooser(choices: readonly Choice[], settings: ChooserSettings): Chooser {
  const encode = encoderFor(choices.flatMap(({ options }) => options));
  const examples = choices.map(({ options, answer }) => ({ inputs: options.map(encode), answer }));
  const width = encode({ measures: [], facts: [] }).values.length;
  const networks = Array.from({ length: settings.networks }, (_, seed) => {
    const random = seededRandom(seed);
    const network = new Network(width, random);
    for (let epoch = 0; epoch < settings.epochs; epoch++) {
      const slowing = 1 - epoch / settings.epochs;
      for (const { inputs, answer } of shuffled(examples, random)) {
        const beliefs = probabilities(inputs.map((input) => network.score(input)));
        for (const [option, input] of inputs.entries()) {
          const error = +(option === answer) - (beliefs[option] ?? 0);
          if (Math.abs(error) > 0.003) network.learn(input, error, rate * slowing, settings.factRate * slowing);
        }
      }
    }
    return network;
  });
  const meanScore = (input: Input): number =>
    networks.reduce((sum, network) => sum + network.score(input), 0) / networks.length;
  return (options) => probabilities(options.map((option) => meanScore(encode(option))));
}
