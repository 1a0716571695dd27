import { isMention } from "../corpus/corpus.ts";
import { entryOf } from "../gathering.ts";
import { answerOf, type Finding, verdictNames } from "./finding.ts";

/** How many marks of each kind begin at an offset, less those that end there. */
interface Change {
  gold: number;
  run: number;
  errors: number;
  tags: string[];
}

/** A stretch of text over which nothing changes. */
export interface Piece {
  text: string;
  inGold: boolean;
  inRun: boolean;
  /** No error covers it. */
  correct: boolean;
  /** What to say of the errors that end here. */
  tags: string[];
}

export interface MarkedDocument {
  document: string;
  pieces: Piece[];
  /** Errors with no place in the text, such as a whole document's codes. */
  notes: string[];
}

function describe({ verdict, gold, predicted }: Finding): string {
  const name = verdictNames[verdict].toLowerCase();
  if (verdict === "wrong-label") return `${name}: ${predicted?.label} for ${gold?.label}`;
  if (verdict === "wrong-code" || verdict === "wrong-class")
    return `${name}: ${answerOf(predicted, verdict)} for ${answerOf(gold, verdict)}`;
  const row = gold ?? predicted;
  return `${name} ${row?.label ?? answerOf(row)}`.trim();
}

/** One document's text, cut wherever a gold or predicted mention of `findings` starts or ends. */
export function markDocument(document: string, text: string, findings: Finding[]): MarkedDocument {
  const characters = [...text];
  const notes: string[] = [];
  const changes = new Map<number, Change>();
  const changeAt = (offset: number): Change =>
    entryOf(changes, offset, () => ({ gold: 0, run: 0, errors: 0, tags: [] }));
  for (const finding of findings.filter((one) => one.document === document)) {
    const isError = finding.verdict !== "correct";
    let last = 0;
    for (const [side, row] of [
      ["gold", finding.gold],
      ["run", finding.predicted],
    ] as const) {
      if (!row || !isMention(row) || row.end > characters.length) continue;
      for (const [offset, step] of [
        [row.start, 1],
        [row.end, -1],
      ] as const) {
        changeAt(offset)[side] += step;
        if (isError) changeAt(offset).errors += step;
      }
      last = Math.max(last, row.end);
    }
    if (isError) (last > 0 ? changeAt(last).tags : notes).push(describe(finding));
  }
  changeAt(characters.length);
  const depth = { gold: 0, run: 0, errors: 0 };
  const pieces: Piece[] = [];
  let from = 0;
  for (const [offset, change] of [...changes].sort(([a], [b]) => a - b)) {
    if (offset > from) {
      const text = characters.slice(from, offset).join("");
      pieces.push({
        text,
        inGold: depth.gold > 0,
        inRun: depth.run > 0,
        correct: depth.errors === 0,
        tags: change.tags,
      });
    }
    for (const side of ["gold", "run", "errors"] as const) depth[side] += change[side];
    from = offset;
  }
  return { document, pieces, notes };
}
