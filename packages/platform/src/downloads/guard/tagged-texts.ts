import { type Answer, type Answers, lettersOf } from "./answers.ts";
import { type Part, recordsOf } from "./records.ts";

/** Where tags are numbers, as data sets for transformers have them, only their key says what they are. */
const KEY_OF_TAGS = /^(?:ner|bio|iob|labels?$|tags?$)/i;
const ANY_LABEL = "*";

export function labelInTag(cell: string): string | undefined {
  return /^[bielsu][-_]./i.test(cell) ? cell.slice(2) : undefined;
}

/** The innermost records that could be a token with its tag. */
function* rowsIn(records: Iterable<Part>): Iterable<Part[]> {
  for (const { key, parts = [] } of records) {
    const [first] = parts;
    if (parts.some((part) => part.parts)) yield* rowsIn(parts);
    else if (key === undefined && parts.length > 1 && !/^(?:-DOCSTART-|#)$/.test(first?.value ?? "")) yield parts;
  }
}

function labelsIn([, ...cells]: Part[], answers: Answers): string[] {
  return cells.flatMap(({ key = "", value = "" }) => {
    if (value === "B" || (KEY_OF_TAGS.test(key) && /^[1-9]\d*$/.test(value))) return ANY_LABEL;
    const label = (labelInTag(value) ?? value).toLowerCase();
    return answers.words.has(label) && !/^\d+$/.test(label) ? label : [];
  });
}

/** The documents whose whole text stands in this file a token a row, as in CoNLL, with some token tagged as in the gold. */
export function taggedTexts(text: string, answers: Answers): string[] {
  const found = new Set<Answer>();
  // A token is first in its row, or follows its number.
  const columns = [0, 1].map((column) => ({ column, pieces: [] as string[], starts: [] as number[], length: 0 }));
  const labels = new Map<number, string[]>();
  let row = 0;
  for (const cells of rowsIn(recordsOf(text))) {
    const tagged = labelsIn(cells, answers);
    if (tagged.length > 0) labels.set(row, tagged);
    row += 1;
  }
  if (labels.size === 0) return [];
  for (const cells of rowsIn(recordsOf(text))) {
    for (const tokens of columns) {
      const letters = lettersOf(cells[tokens.column]?.value ?? "");
      tokens.starts.push(tokens.length);
      tokens.pieces.push(letters);
      tokens.length += letters.length;
    }
  }
  for (const { pieces, starts } of columns) {
    const letters = pieces.join("");
    for (const [first, at] of starts.entries()) {
      const { answer, end = 0 } = (pieces[first] && answers.textAt(letters, at)) || {};
      if (!answer?.spans.size) continue;
      for (let token = first; (starts[token] ?? letters.length) < end; token++) {
        if (labels.get(token)?.some((label) => label === ANY_LABEL || answer.words.has(label))) found.add(answer);
      }
    }
  }
  return [...found].map(({ document }) => document);
}
