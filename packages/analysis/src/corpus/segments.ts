/** Offsets count code points, as a mention's do. */
export interface Token {
  text: string;
  start: number;
  end: number;
}

// A fixed locale, so that counts do not depend on the machine. The rules are Unicode's, for any language.
const sentenceSegmenter = new Intl.Segmenter("en", { granularity: "sentence" });
const wordSegmenter = new Intl.Segmenter("en", { granularity: "word" });

/** Node copies the whole input for each segment that it yields, so a long text is fed to it a window at a time. */
function* pieces(segmenter: Intl.Segmenter, text: string): Generator<string> {
  let size = 2000;
  for (let at = 0; at < text.length; ) {
    const found = Array.from(segmenter.segment(text.slice(at, at + size)), ({ segment }) => segment);
    // A window's last two segments may depend on what follows it.
    const settled = at + size >= text.length ? found : found.slice(0, -2);
    size = settled.length > 0 ? 2000 : size * 2;
    for (const piece of settled) {
      at += piece.length;
      yield piece;
    }
  }
}

/** Most words need no segmenter, which is slow to start. */
const plainWord = /^(\s+|[A-Za-zÀ-ÖØ-öø-ÿ]+)([.,;:]?)$/;

function words(sentence: string): string[] {
  return (sentence.match(/\s+|\S+/g) ?? []).flatMap(
    (chunk) => plainWord.exec(chunk)?.slice(1) ?? [...pieces(wordSegmenter, chunk)],
  );
}

/** A text's sentences, each as its tokens: words, numbers and punctuation marks. */
export function sentences(text: string): Token[][] {
  const found: Token[][] = [];
  let start = 0;
  for (const sentence of pieces(sentenceSegmenter, text)) {
    const tokens: Token[] = [];
    for (const word of words(sentence)) {
      const end = start + [...word].length;
      if (word.trim()) tokens.push({ text: word, start, end });
      start = end;
    }
    if (tokens.length > 0) found.push(tokens);
  }
  return found;
}
