import { type Annotation, CodePointText } from "@goldrun/scoring";
import type { Range, Token } from "../text/tokens.ts";
import type { Mention } from "../training.ts";

/** What is said of a mention besides its place. */
export type Answer = Pick<Annotation, "label" | "code" | "source" | "class">;

/** Turns ranges of a document's tokens into mentions. */
export function mentionsAt(
  document: string,
  text: string,
  tokens: readonly Token[],
  found: readonly (Range & { answer: Answer })[],
): Mention[] {
  const points = new CodePointText(text);
  return found.map(({ from, to, answer }) => {
    const start = tokens[from]?.start ?? 0;
    const end = tokens[to - 1]?.end ?? 0;
    return { document, start, end, text: points.slice(start, end).replace(/\s/g, " "), ...answer };
  });
}
