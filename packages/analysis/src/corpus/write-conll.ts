import { byDocument, type Corpus, inTextOrder, isMention, type Loss, Losses, type Mention } from "./corpus.ts";
import { sentences, type Token } from "./segments.ts";

/** Gives each character the mention that will tag it. Of two that overlap, the longer is kept. */
function claim(characters: string[], mentions: Mention[], losses: Losses): (Mention | undefined)[] {
  const owners = new Array<Mention | undefined>(characters.length).fill(undefined);
  for (const mention of mentions.toSorted((a, b) => b.end - b.start - (a.end - a.start) || inTextOrder(a, b))) {
    const covered = characters.slice(mention.start, mention.end).join("");
    const rival = owners.slice(mention.start, mention.end).find(Boolean);
    if (mention.end > characters.length || !covered.trim())
      losses.add("Left out: covers none of the text, or runs past its end", mention);
    else if (rival && inTextOrder(rival, mention) === 0 && rival.label === mention.label)
      losses.add("Left out: repeats a mention", mention);
    else if (rival) losses.add("Left out: overlaps a mention that is at least as long", mention);
    else {
      owners.fill(mention, mention.start, mention.end);
      if (covered !== covered.trim()) losses.add("Trimmed: starts or ends with white space", mention);
      if (mention.code || mention.class || mention.source)
        losses.add("Kept without its code, source or class", mention);
    }
  }
  return owners;
}

/** A mention may start or end inside a word; the word is cut there, so that its offsets survive. */
function cutAtMentions(token: Token, characters: string[], owners: (Mention | undefined)[]): Token[] {
  const parts: Token[] = [];
  for (let start = token.start, end = start + 1; end <= token.end; end++) {
    if (end < token.end && owners[end] === owners[start]) continue;
    parts.push({ text: characters.slice(start, end).join(""), start, end });
    start = end;
  }
  return parts;
}

/** One token a line, tab-separated: token, document, start, end and BIO tag. A blank line ends a sentence. */
export function writeConll(corpus: Corpus): { text: string; mentions: number; losses: Loss[] } {
  const losses = new Losses();
  const lines: string[] = [];
  let mentions = 0;
  for (const [document, annotations] of byDocument(corpus)) {
    const text = corpus.texts?.get(document);
    for (const annotation of annotations) {
      if (text === undefined) losses.add("Left out: its document has no text", annotation);
      else if (!isMention(annotation)) losses.add("Left out: has no usable offsets", annotation);
    }
    if (text === undefined) continue;
    const characters = [...text];
    const owners = claim(characters, annotations.filter(isMention), losses);
    let previous: Mention | undefined;
    for (const sentence of sentences(text)) {
      sentence
        .flatMap((token) => cutAtMentions(token, characters, owners))
        .forEach(({ text, start, end }, index) => {
          const owner = owners[start];
          const continues = owner !== undefined && owner === previous;
          if (index === 0 && lines.length > 0 && !continues) lines.push("");
          if (owner && !continues) mentions += 1;
          const tag = owner ? `${continues ? "I" : "B"}${owner.label ? `-${owner.label}` : ""}` : "O";
          lines.push([text, document, start, end, tag].join("\t"));
          previous = owner;
        });
    }
  }
  return { text: `${lines.join("\n")}\n`, mentions, losses: losses.list() };
}
