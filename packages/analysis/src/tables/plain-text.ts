/** Users' text on one line, with nothing in it that steers a terminal, reorders its neighbours or breaks XML. */
export function plainText(text: string): string {
  return text
    .replace(/[\t\n\r\u2028\u2029]+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, "\ufffd");
}

const invisible = /[\p{M}\p{Cf}]/gu;
const doubleWidth =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u3003\uff01-\uff60]/gu;

/** How many cells of a fixed-width font the text takes. */
export function textWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(invisible, "").replace(doubleWidth, "..")].length;
}
