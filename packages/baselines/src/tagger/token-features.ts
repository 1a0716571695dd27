import { mix } from "../learning/random.ts";
import { sentencesOf, type Token } from "../text/tokens.ts";
import type { Features } from "./crf.ts";
import { gradeOf, type Recollection } from "./memory.ts";
import type { WordType, WordTypes } from "./word-types.ts";

const mostPerToken = 160;
const reach = 4;

/** For each token, its place in the longest known phrase that covers it, and in the surest that starts or ends there. */
function phraseMarks(
  length: number,
  phrases: Recollection["phrases"],
): Record<"longest" | "starts" | "ends", Int32Array> {
  const marks = { longest: new Int32Array(length), starts: new Int32Array(length), ends: new Int32Array(length) };
  for (const phrase of phrases.toSorted((a, b) => a.to - a.from - (b.to - b.from))) {
    const { from, to } = phrase;
    const grade = mix(phrase.label, Math.floor((2.5 * phrase.labelled) / phrase.seen));
    for (let at = from; at < to; at++) marks.longest[at] = mix(grade, 2 * +(at === from) + +(at === to - 1));
    marks.starts[from] = mix(gradeOf(phrase), +(to - from > 1));
    marks.ends[to - 1] = mix(gradeOf(phrase), +(to - from > 1));
  }
  return marks;
}

/** The hashed features of every token of a document. */
export function tokenFeatures(tokens: readonly Token[], typeOf: WordTypes, recalled: Recollection): Features {
  const offsets = new Int32Array(tokens.length + 1);
  const ids = new Int32Array(tokens.length * mostPerToken);
  const types = tokens.map(typeOf);
  const edge = typeOf(undefined);
  const marks = phraseMarks(tokens.length, recalled.phrases);
  const inside = recalled.words.map((word) => gradeOf(word.inside));
  const stem = recalled.words.map((word) => gradeOf(word.stem));
  const first = recalled.words.map((word) => gradeOf(word.first));
  const last = recalled.words.map((word) => gradeOf(word.last));
  let size = 0;
  let template = 0;
  /** Templates are numbered by the order of the calls, which is the same for every token. */
  const add = (value: number | undefined): void => {
    ids[size++] = mix(template++, value ?? 0);
  };

  for (const { from, to } of sentencesOf(tokens)) {
    const type = (at: number): WordType => (at >= from && at < to ? types[at] : undefined) ?? edge;
    let depth = 0;
    let head = -1;
    for (let at = from; at < to; at++) {
      const [left2, left, own, right, right2] = [type(at - 2), type(at - 1), type(at), type(at + 1), type(at + 2)];
      const token = tokens[at] as Token;
      const joins = 2 * +(token.gap === "none") + +(tokens[at + 1]?.gap === "none");
      template = 0;
      add(0);
      for (const near of [left, own, right]) {
        add(near.word);
        add(near.stem);
        add(near.shape);
        add(near.ending);
        add(near.coarse);
        add(near.middle);
        add(near.fine);
      }
      for (const far of [left2, right2]) {
        add(far.word);
        add(far.shape);
        add(far.middle);
      }
      add(mix(left.word, own.word));
      add(mix(own.word, right.word));
      add(mix(left2.word, left.word));
      add(mix(right.word, right2.word));
      add(mix(left2.stem, own.stem));
      add(mix(own.stem, right2.stem));
      add(mix(left.coarse, own.word));
      add(mix(own.word, right.coarse));
      add(mix(left.middle, own.middle));
      add(mix(own.middle, right.middle));
      add(mix(right.word, right2.middle));
      add(mix(left2.middle, left.word));
      add(mix(mix(left.coarse, own.coarse), right.coarse));
      add(mix(mix(left.shape, own.shape), mix(right.shape, joins)));
      add(mix(own.word, joins));
      add(mix(own.shape, depth));
      add(mix(own.shape, +(at === from)));

      for (let near = at - 1; near <= at + 1; near++) {
        add(inside[near]);
        add(marks.longest[near]);
      }
      add(stem[at]);
      add(first[at]);
      add(last[at]);
      add(first[at + 1]);
      add(last[at + 1]);
      add(last[at - 1]);
      add(mix(right.word, stem[at + 2] ?? 0));
      add(mix(right.word, last[at + 2] ?? 0));
      add(mix(own.shape, inside[at] ?? 0));
      add(marks.starts[at]);
      add(marks.ends[at]);
      add(mix(marks.ends[at] ? 1 : 0, right.middle));

      // The nearest word before this one that often opens a mention: long mentions hang from such a head.
      const distance = head >= 0 && at - head <= 10 ? at - head : 0;
      add(distance ? type(head).stem : 0);
      add(mix(Math.min(distance, 5), own.coarse));
      add(distance ? mix(type(head).stem, right.word) : 0);
      const opens = recalled.words[at]?.first;
      if (opens && opens.labelled > 0.25 * opens.seen) head = at;

      for (let step = 2; step <= reach; step++) {
        ids[size++] = mix(-1, type(at - step).stem);
        ids[size++] = mix(-2, type(at + step).stem);
      }
      for (const fact of own.spelling) ids[size++] = fact;
      offsets[at + 1] = size;
      if (token.form === "(") depth = 1;
      if (token.form === ")") depth = 0;
    }
  }
  return { offsets, ids: ids.slice(0, size) };
}

const slots = 2 ** 24;
const fewestOutsideMentions = 4;

/** Numbers the features worth a weight: those seen in a mention, and common ones. */
export class FeatureTable {
  size = 0;
  private readonly numbers = new Int32Array(slots);

  constructor(training: readonly { features: Features; tags: Int32Array }[]) {
    // A slot counts down from zero until its feature is given a number, which is stored plus one.
    for (const { features, tags } of training) {
      for (let token = 0; token < tags.length; token++) {
        for (let i = features.offsets[token] ?? 0; i < (features.offsets[token + 1] ?? 0); i++) {
          const slot = (features.ids[i] ?? 0) & (slots - 1);
          const held = this.numbers[slot] ?? 0;
          if (held <= 0) this.numbers[slot] = tags[token] || 1 - held >= fewestOutsideMentions ? ++this.size : held - 1;
        }
      }
    }
  }

  /** Turns hashes into numbers, in place, and drops the features that have none. */
  renumber({ offsets, ids }: Features): void {
    let size = 0;
    for (let token = 1, i = 0; token < offsets.length; token++) {
      for (const end = offsets[token] ?? 0; i < end; i++) {
        const number = this.numbers[(ids[i] ?? 0) & (slots - 1)] ?? 0;
        if (number > 0) ids[size++] = number - 1;
      }
      offsets[token] = size;
    }
  }
}
