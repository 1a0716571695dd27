import { bisectLeft } from "d3-array";

export type Span = [start: number, end: number];

/** A text without what tokenizers change or drop: white space, case, accents and the shape of quotes. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\s\p{M}\p{Cf}\p{Cc}]/gu, "")
    .replace(/["“”«»`‘’´]/g, "'")
    .replaceAll("ς", "σ");
}

const respelled = new Map(
  Object.entries({
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
  }),
);

/** The token as written, then without a treebank's escapes or a subword's marker. */
function spellings(token: string): [written: string, plain: string] {
  return [fold(token), fold(respelled.get(token) ?? token.replace(/^(##(?=.)|[▁Ġ])|(?<=.)@@$/, ""))];
}

/** The folded text, and for each of its units the span of the character that it came from. */
function foldWithPlaces(text: string): { stream: string; starts: number[]; ends: number[] } {
  const folds = new Map<string, string>();
  const folded = { stream: "", starts: [] as number[], ends: [] as number[] };
  [...text].forEach((character, at) => {
    const units = folds.get(character) ?? fold(character);
    folds.set(character, units);
    folded.stream += units;
    for (let unit = 0; unit < units.length; unit++) {
      folded.starts.push(at);
      folded.ends.push(at + 1);
    }
    if (!units && folded.ends.at(-1) === at && /\p{M}/u.test(character)) folded.ends[folded.ends.length - 1] = at + 1;
  });
  return folded;
}

/** How far ahead to look, in characters, when a tagger has cut a sentence short; and how much must then agree. */
const [longestCut, anchorLength] = [5000, 16];

function opening(tokens: readonly string[], from: number, length: number): string {
  let text = "";
  for (let at = from; at < tokens.length && text.length < length; at++) text += spellings(tokens[at] ?? "")[1];
  return text;
}

/**
 * Finds tokens in a text, in order, from `tokens[from]` until either runs out. A token that cannot be placed with
 * confidence gets `undefined`, never a guess.
 */
export function alignTokens(text: string, tokens: readonly string[], from = 0): (Span | undefined)[] {
  const { stream, starts, ends } = foldWithPlaces(text);
  const spans: (Span | undefined)[] = [];
  let cursor = 0;
  for (let index = from; index < tokens.length && cursor < stream.length; index++) {
    const forms = spellings(tokens[index] ?? "");
    let form = forms.find((one) => stream.startsWith(one, cursor));
    const lost = spans.length > 0 && spans.at(-1) === undefined;
    // After a cut or a lost token, a short token may fit here by chance: what follows it decides.
    const anchor = opening(tokens, index, anchorLength);
    if (form === undefined || lost || !stream.startsWith(anchor, cursor)) {
      const ahead = stream.slice(cursor, cursor + longestCut).indexOf(anchor);
      if (ahead >= 0 && (form === undefined || lost || anchor.length >= anchorLength)) {
        cursor += ahead;
        form = forms[1];
      } else if (lost) form = undefined;
    }
    if (form === undefined) spans.push(undefined);
    else if (form === "") spans.push([starts[cursor] ?? 0, starts[cursor] ?? 0]);
    else spans.push([starts[cursor] ?? 0, ends[cursor + form.length - 1] ?? 0]);
    cursor += form?.length ?? 0;
  }
  return spans;
}

/** For a tagger's output that names no documents: gives the one text that begins as the tokens at `from` do. */
export function documentFinder(
  texts: ReadonlyMap<string, string>,
): (tokens: readonly string[], from: number) => string | undefined {
  const length = 2000;
  const openings = [...texts]
    .map(([name, text]) => ({ name, text: fold(text.slice(0, length * 2)).slice(0, length) }))
    .sort((a, b) => (a.text < b.text ? -1 : a.text > b.text ? 1 : 0));
  const sorted = openings.map(({ text }) => text);
  return (tokens, from) => {
    const wanted = opening(tokens, from, length);
    const at = bisectLeft(sorted, wanted);
    const [best, next] = openings
      .slice(Math.max(0, at - 2), at + 2)
      .map(({ name, text }) => {
        let shared = 0;
        while (shared < text.length && text[shared] === wanted[shared]) shared++;
        return { name, shared, enough: shared >= Math.min(anchorLength, text.length, wanted.length) };
      })
      .sort((a, b) => b.shared - a.shared);
    return best?.enough && best.shared > (next?.shared ?? 0) ? best.name : undefined;
  };
}
