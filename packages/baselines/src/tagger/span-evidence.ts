import { groupBy } from "../frequency.ts";
import type { Evidence } from "../learning/chooser.ts";
import { mix } from "../learning/random.ts";
import { phraseOf, type Token } from "../text/tokens.ts";
import type { LikelySpan } from "./chain.ts";
import { gradeOf, type Recollection, type Usage } from "./memory.ts";
import type { WordTypes } from "./word-types.ts";

const logit = (probability: number): number => Math.log((probability + 0.002) / (1.002 - probability));
const share = (usage?: Usage): number => (usage ? (usage.labelled + 0.2) / (usage.seen + 1) : 0);
const sum = (spans: readonly LikelySpan[]): number => spans.reduce((total, span) => total + span.probability, 0);
const best = (spans: readonly LikelySpan[]): number => spans.reduce((top, span) => Math.max(top, span.probability), 0);

function isBalanced(tokens: readonly Token[]): boolean {
  let depth = 0;
  let quotes = 0;
  for (const { form } of tokens) {
    if ("([«“".includes(form)) depth++;
    if (")]»”".includes(form) && --depth < 0) return false;
    if (form === '"') quotes++;
  }
  return depth === 0 && quotes % 2 === 0;
}

/** What a chain of tags cannot see of each candidate: the mention as a whole, its rivals, and its repeats. */
export function spanEvidence(
  tokens: readonly Token[],
  candidates: readonly LikelySpan[],
  typeOf: WordTypes,
  recalled: Recollection,
): Evidence[] {
  const known = new Map(recalled.phrases.map((phrase) => [`${phrase.from} ${phrase.to}`, phrase]));
  const covering: LikelySpan[][] = tokens.map(() => []);
  for (const span of candidates) for (let at = span.from; at < span.to; at++) covering[at]?.push(span);
  const repeats = groupBy(candidates, (span) => `${span.label} ${phraseOf(tokens, span)}`);

  return candidates.map((span) => {
    const { from, to, label, probability } = span;
    const inside = tokens.slice(from, to);
    const types = inside.map(typeOf);
    const [before, first, last, after] = [
      typeOf(tokens[from - 1]),
      typeOf(tokens[from]),
      typeOf(tokens[to - 1]),
      typeOf(tokens[to]),
    ];
    const rivals = [...new Set(covering.slice(from, to).flat())].filter((other) => other !== span);
    const twins = (repeats.get(`${label} ${phraseOf(tokens, span)}`) ?? [])
      .slice(0, 50)
      .filter((other) => other !== span);
    const usage = known.get(`${from} ${to}`);
    const knownShare = (spans: readonly LikelySpan[]): number =>
      spans.reduce((top, other) => Math.max(top, share(known.get(`${other.from} ${other.to}`))), 0);
    const longer = rivals.filter((other) => other.from <= from && other.to >= to && other.to - other.from > to - from);
    const shorter = rivals.filter((other) => other.from >= from && other.to <= to && other.to - other.from < to - from);
    const words = recalled.words.slice(from, to);
    const length = Math.min(to - from, 8);
    const pattern = types.reduce((hash, type) => mix(hash, type.coarse), 0);
    // "Full name (FN)": the two are mentions together or not at all.
    const named =
      tokens[from - 1]?.form === "(" ? (covering[from - 2] ?? []).filter((other) => other.to === from - 1) : [];
    const abbreviated =
      tokens[to]?.form === "(" ? (covering[to + 1] ?? []).filter((other) => other.from === to + 1) : [];

    const measures = [
      logit(probability),
      probability,
      best(rivals),
      sum(longer),
      sum(shorter),
      probability + sum(rivals.filter((other) => other.from === from)),
      probability + sum(rivals.filter((other) => other.to === to)),
      sum(rivals.filter((other) => other.from === from && other.to === to)),
      sum(covering[from - 1] ?? []),
      sum(covering[to] ?? []),
      sum(covering[from - 2] ?? []),
      sum(covering[to + 1] ?? []),
      Math.log1p(twins.length),
      twins.length ? best(twins) - probability : 0,
      twins.length ? sum(twins) / twins.length - probability : 0,
      sum(named),
      sum(abbreviated),
      Math.log(to - from),
      +isBalanced(inside),
      +(tokens[from]?.gap === "none" && from > 0),
      +(tokens[to]?.gap === "none"),
      share(usage),
      Math.log1p(usage?.labelled ?? 0),
      Math.log1p((usage?.seen ?? 0) - (usage?.labelled ?? 0)),
      usage ? (usage.label === label ? 1 : -1) : 0,
      knownShare(longer),
      knownShare(shorter),
      share(words[0]?.first),
      share(words.at(-1)?.last),
      Math.min(...words.map((word) => share(word.stem))),
      share(recalled.words[from - 1]?.stem),
      share(recalled.words[to]?.stem),
      words.filter((word) => word.inside.seen === 0).length / words.length,
    ];
    const facts = [
      label,
      mix(label, length),
      types.reduce((hash, type) => mix(hash, type.stem), label),
      types.reduce((hash, type) => mix(hash, type.shape), label),
      pattern,
      mix(pattern, after.coarse),
      usage ? gradeOf(usage) : 0,
      mix(first.stem, length),
      mix(first.stem, after.word),
      mix(first.stem, last.middle),
      mix(first.stem, after.middle),
      mix(before.word, after.word),
      mix(before.middle, first.middle),
      mix(last.middle, after.middle),
      mix(after.word, typeOf(tokens[to + 1]).middle),
      before.word,
      first.word,
      last.word,
      after.word,
    ].map((fact, template) => mix(template, fact));
    for (const type of types.slice(1, -1)) facts.push(mix(-1, type.word));
    return { measures, facts };
  });
}
