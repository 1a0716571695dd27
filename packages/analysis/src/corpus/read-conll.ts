import type { TextFile, Texts } from "@goldrun/scoring";
import { InputError } from "../input-error.ts";
import { alignTokens, documentFinder, type Span } from "./align-tokens.ts";
import { type Corpus, type Loss, Losses, type Mention } from "./corpus.ts";
import { parseConll, type TaggedDocument, type TaggedToken } from "./parse-conll.ts";

interface Placed {
  name: string;
  tokens: TaggedToken[];
  spans: (Span | undefined)[];
}

function placeInText(name: string, tokens: TaggedToken[], text: string): Placed {
  const characters = [...text];
  // A tagger's own offsets may count bytes, or a text that it changed: they are used only if they are right.
  if (tokens.every(({ text, span }) => span && characters.slice(...span).join("") === text)) {
    return { name, tokens, spans: tokens.map((token) => token.span) };
  }
  const words = tokens.map((token) => token.text);
  return { name, tokens, spans: alignTokens(text, words) };
}

function placer(texts: Texts | undefined): (document: TaggedDocument) => Placed[] {
  let find: ReturnType<typeof documentFinder> | undefined;
  return ({ name, named, file, tokens }) => {
    const text = texts?.get(name);
    if (text !== undefined) return [placeInText(name, tokens, text)];
    if (!texts) {
      if (tokens.every((token) => token.span)) return [{ name, tokens, spans: tokens.map((token) => token.span) }];
      throw new InputError(`${file} gives no offsets. Give the texts that were tagged, so that they can be found.`);
    }
    if (named) {
      throw new InputError(
        `${file}: the texts have no document "${name}". They have names like "${[...texts.keys()][0]}".`,
      );
    }
    find ??= documentFinder(texts);
    const words = tokens.map((token) => token.text);
    const placed: Placed[] = [];
    for (let from = 0; from < tokens.length; ) {
      const found = find(words, from);
      if (found === undefined) {
        throw new InputError(
          `${file}:${tokens[from]?.line}: no single text begins "${words.slice(from, from + 8).join(" ")}". ` +
            'Check the texts, or start each document with a line "-DOCSTART- its-name".',
        );
      }
      const spans = alignTokens(texts.get(found) ?? "", words, from);
      placed.push({ name: found, tokens: tokens.slice(from, from + spans.length), spans });
      from += spans.length;
    }
    return placed;
  };
}

/** Runs of tokens that make one mention, as [first, last], by the rules of BIO, IOB1, BIOES and BILOU alike. */
function chunks(tokens: TaggedToken[]): [number, number][] {
  const found: [number, number][] = [];
  tokens.forEach(({ position, label, startsSentence }, index) => {
    if (position === "O") return;
    const [last, before] = [found.at(-1), tokens[index - 1]];
    const isOpen = before && "BI".includes(before.position) && before.label === label && !startsSentence;
    if (last && isOpen && "IE".includes(position)) last[1] = index;
    else found.push([index, index]);
  });
  return found;
}

/** With no text to cut from, the tokens stand at their offsets with spaces between. */
function joined(tokens: TaggedToken[]): string {
  return tokens
    .map(({ text, span }, at) => (at > 0 && span?.[0] !== tokens[at - 1]?.span?.[1] ? ` ${text}` : text))
    .join("");
}

/** A tagger's output as mentions, with offsets into the texts as they were released. */
export function readConll(files: TextFile[], texts?: Texts): { corpus: Corpus; losses: Loss[] } {
  const losses = new Losses();
  const annotations: Mention[] = [];
  const documents = new Set<string>();
  const place = placer(texts);
  for (const tagged of files.flatMap(parseConll)) {
    for (const { name: document, tokens, spans } of place(tagged)) {
      if (spans.filter(Boolean).length < tokens.length / 2) {
        throw new InputError(
          `${tagged.file}:${tokens[0]?.line}: most tokens of "${document}" are not in its text. Give the texts that were tagged.`,
        );
      }
      if (documents.has(document)) losses.add("Merged: a document that comes twice", { document });
      documents.add(document);
      const text = texts?.get(document);
      const characters = [...(text ?? "")];
      for (const [first, last] of chunks(tokens)) {
        const [start, end, token] = [spans[first]?.[0], spans[last]?.[1], tokens[first]];
        if (start === undefined || end === undefined || end <= start) {
          losses.add("Left out: its first or last token is not in the text", {
            document: `${tagged.file}:${token?.line}`,
          });
          continue;
        }
        const covered =
          text === undefined ? joined(tokens.slice(first, last + 1)) : characters.slice(start, end).join("");
        const mention = { document, label: token?.label, start, end, text: covered };
        if (token?.position === "I" || token?.position === "E")
          losses.add("Read as a new mention: starts with no B tag", mention);
        annotations.push(mention);
      }
    }
  }
  if (documents.size === 0) throw new InputError("Found no CoNLL lines: each holds a token first and its tag last.");
  return { corpus: { annotations, documents: [...documents], texts }, losses: losses.list() };
}
