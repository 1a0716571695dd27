/** A run of letters, a run of digits, or any other single character. Offsets are code points. */
export interface Token {
  form: string;
  /** The form without case or accents. */
  word: string;
  start: number;
  end: number;
  /** What separates it from the token before. */
  gap: "none" | "space" | "line";
}

/** Tokens `from` up to, but not including, `to`. */
export interface Range {
  from: number;
  to: number;
}

// Han and kana are written without spaces, so each character is a token.
const tokenPattern = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|\p{N}+|\S/gu;

/** Text without case, accents or uneven spacing. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();
}

export function isWord(token: Token): boolean {
  return /^[\p{L}\p{N}]/u.test(token.form);
}

/** The folded words and numbers of a phrase, without its punctuation. */
export function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

export type Tokenizer = (text: string) => Token[];

/** A tokenizer remembers the forms that it has met, so that each is folded and stored once. */
export function createTokenizer(): Tokenizer {
  const known = new Map<string, { form: string; word: string; length: number }>();
  return (text) => {
    const tokens: Token[] = [];
    let unit = 0;
    let point = 0;
    for (const match of text.matchAll(tokenPattern)) {
      let type = known.get(match[0]);
      if (!type) {
        type = { form: match[0], word: fold(match[0]), length: [...match[0]].length };
        known.set(type.form, type);
      }
      let gap: Token["gap"] = match.index === unit ? "none" : "space";
      for (; unit < match.index; unit++, point++) if (text[unit] === "\n" || text[unit] === "\r") gap = "line";
      tokens.push({ form: type.form, word: type.word, start: point, end: point + type.length, gap });
      unit += type.form.length;
      point += type.length;
    }
    return tokens;
  };
}

function startsSentence(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  // A line that goes on in lower case was wrapped, not ended.
  if (token.gap === "line") return !/^\p{Ll}/u.test(token.form) || tokens[at - 1]?.form === ".";
  const before = tokens[at - 1]?.form ?? "";
  if (before === "。") return true;
  if (before !== "." && before !== "?" && before !== "!") return false;
  return token.gap === "space" && /^\p{Lu}/u.test(token.form) && !/^\p{Lu}$/u.test(tokens[at - 2]?.form ?? "");
}

export const longestSentence = 400;

export function sentencesOf(tokens: readonly Token[]): Range[] {
  const sentences: Range[] = [];
  let from = 0;
  for (let to = 1; to <= tokens.length; to++) {
    if (to < tokens.length && to - from < longestSentence && !startsSentence(tokens, to)) continue;
    sentences.push({ from, to });
    from = to;
  }
  return sentences;
}

function firstWhere(tokens: readonly Token[], holds: (token: Token) => boolean): number {
  let low = 0;
  let high = tokens.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(tokens[middle] as Token)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The tokens that share a character with the offsets. */
export function tokensAt(tokens: readonly Token[], start: number, end: number): Range {
  return {
    from: firstWhere(tokens, (token) => token.end > start),
    to: firstWhere(tokens, (token) => token.start >= end),
  };
}

/** The range's folded text. */
export function phraseOf(tokens: readonly Token[], { from, to }: Range): string {
  let phrase = "";
  for (let at = from; at < to; at++) {
    const token = tokens[at] as Token;
    phrase += at > from && token.gap !== "none" ? ` ${token.word}` : token.word;
  }
  return phrase;
}

/** Keeps each range, in the order given, unless it overlaps one already kept. */
export function withoutOverlaps<T extends Range>(ranges: readonly T[]): T[] {
  const taken = new Set<number>();
  const kept = ranges.filter(({ from, to }) => {
    for (let at = from; at < to; at++) if (taken.has(at)) return false;
    for (let at = from; at < to; at++) taken.add(at);
    return true;
  });
  return kept.sort((a, b) => a.from - b.from);
}
