import type { Annotation } from "@goldrun/scoring";

export const verdictNames = {
  correct: "Correct",
  missed: "Missed",
  spurious: "Spurious",
  "wrong-boundary": "Wrong boundary",
  "wrong-label": "Wrong label",
  "wrong-code": "Wrong code",
  "wrong-class": "Wrong class",
} as const;

export type Verdict = keyof typeof verdictNames;

/** A gold item, a prediction, or a pair of them, and what became of it. */
export interface Finding {
  document: string;
  verdict: Verdict;
  gold?: Annotation;
  predicted?: Annotation;
}

export function answerOf(row: Annotation | undefined, verdict?: Verdict): string {
  return (verdict === "wrong-class" ? row?.class : (row?.code ?? row?.class)) ?? "none";
}
