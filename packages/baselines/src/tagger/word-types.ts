import { hashText, mix } from "../learning/random.ts";
import type { Token } from "../text/tokens.ts";
import { clusterWords } from "./word-classes.ts";

/** What can be said of a form wherever it stands, all as hashes. */
export interface WordType {
  word: number;
  stem: number;
  shape: number;
  ending: number;
  /** Its distributional classes. */
  coarse: number;
  middle: number;
  fine: number;
  /** Its spelling in full: affixes, letter n-grams and so on. */
  spelling: number[];
}

export type WordTypes = (token: Token | undefined) => WordType;

const classCounts = [16, 64, 200];
/** Words met less often say too little about their company, and are pooled by their ending. */
const fewestToCluster = 3;
/** Bounds the time and memory of clustering, however many texts there are. */
const mostTokensToCluster = 2_000_000;

function shapeOf(form: string): string {
  return form
    .replace(/\p{Lu}/gu, "X")
    .replace(/[\p{Ll}\p{Lo}\p{M}]/gu, "x")
    .replace(/\p{N}/gu, "9");
}

const shortShapeOf = (form: string): string => shapeOf(form).replace(/(.)\1{2,}/gu, "$1$1");

function spellingOf({ form, word }: Token): number[] {
  const facts = [`form ${form}`, `shape ${shapeOf(form).slice(0, 8)}`, `length ${Math.min(word.length >> 1, 8)}`];
  for (let size = 1; size <= 7 && size < word.length; size++) {
    facts.push(`suffix ${word.slice(-size)}`);
    if (size > 1) facts.push(`prefix ${word.slice(0, size)}`);
  }
  for (let at = 1; at + 4 < Math.min(word.length, 30); at++) facts.push(`inside ${word.slice(at, at + 4)}`);
  return facts.map(hashText);
}

/** Learns word classes from the running text of all the documents, annotated or not. */
export function learnWordTypes(documents: Iterable<readonly Token[]>): WordTypes {
  const sample: Token[] = [];
  for (const tokens of documents) {
    for (const token of tokens.slice(0, mostTokensToCluster - sample.length)) sample.push(token);
    if (sample.length === mostTokensToCluster) break;
  }
  const frequency = new Map<string, number>();
  for (const { word } of sample) frequency.set(word, (frequency.get(word) ?? 0) + 1);

  const pools = new Map<string, string>();
  const poolOf = ({ form, word }: Token): string => {
    let pool = pools.get(form);
    if (pool === undefined) {
      if (/^\p{N}/u.test(form)) pool = shapeOf(form);
      else if ((frequency.get(word) ?? 0) >= fewestToCluster) pool = word;
      else pool = `${shortShapeOf(form)} ${/\p{Ll}$/u.test(form) ? word.slice(-3) : ""}`;
      pools.set(form, pool);
    }
    return pool;
  };
  const poolSizes = new Map<string, number>();
  for (const token of sample) poolSizes.set(poolOf(token), (poolSizes.get(poolOf(token)) ?? 0) + 1);
  const ids = new Map([...poolSizes].sort((a, b) => b[1] - a[1]).map(([pool], id) => [pool, id]));
  const stream = new Int32Array(sample.map((token) => ids.get(poolOf(token)) ?? 0));
  const clusterings = clusterWords(stream, ids.size, classCounts);

  const edge: WordType = { word: 0, stem: 0, shape: 0, ending: 0, coarse: 0, middle: 0, fine: 0, spelling: [] };
  const types = new Map<string, WordType>();
  return (token) => {
    if (!token) return edge;
    let type = types.get(token.form);
    if (!type) {
      const id = ids.get(poolOf(token)) ?? -1;
      const [coarse = 0, middle = 0, fine = 0] = clusterings.map((classOf, level) => mix(level, classOf[id] ?? -1));
      type = {
        word: hashText(token.word),
        stem: hashText(token.word.slice(0, 5)),
        shape: hashText(shortShapeOf(token.form)),
        ending: hashText(token.word.slice(-3)),
        coarse,
        middle,
        fine,
        spelling: spellingOf(token),
      };
      types.set(token.form, type);
    }
    return type;
  };
}
