import type { Problem } from "./values.ts";

export type Place = NonNullable<Problem["places"]>[number];

/** How many places a problem lists. */
export const PLACES_SHOWN = 5;

/** Thrown by a reader that cannot go on. It never leaves the package: callers get its problem. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(code: string, message: string, file: string, line?: number) {
    super(message);
    this.problem = { severity: "error", code, file: printable(file, 300), ...(line ? { line } : {}), message };
  }
}

export type InputName =
  | "gold"
  | "texts"
  | "documents"
  | "codes"
  | "geonames"
  | "train"
  | "trainTexts"
  | "mentions"
  | "run"
  // The corpus tools have inputs of their own.
  | (string & {});

/** Something that scoring needs, such as the gold, cannot be used. */
export class UnusableInput extends Error {
  override readonly name = "UnusableInput";
  readonly input: InputName;
  readonly problems: Problem[];

  constructor(input: InputName, problems: Problem[]) {
    super(`Cannot use the ${input}.\n${problems.map(problemLine).join("\n")}`);
    this.input = input;
    this.problems = problems;
  }
}

export function unusable(input: InputName, code: string, message: string, file?: string): UnusableInput {
  return new UnusableInput(input, [{ severity: "error", code, ...(file ? { file: printable(file) } : {}), message }]);
}

/** Runs a reader, and blames `input` for whatever it refuses. */
export function readingInput<Value>(input: InputName, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new UnusableInput(input, [error.problem]) : error;
  }
}

export function isError(problem: Problem): boolean {
  return problem.severity === "error";
}

/** One entry for all the places that have a problem, located at the first. */
export function problemAt(
  severity: Problem["severity"],
  code: string,
  message: string,
  places: Place[],
  total: number,
): Problem {
  const { file, line } = places[0] as Place;
  return { severity, code, file, ...(line ? { line } : {}), message, count: total, places };
}

/** `file:line: message`, the form that editors and terminals link. */
export function problemLine({ file, line, message }: Pick<Problem, "file" | "line" | "message">): string {
  return file ? `${file}${line ? `:${line}` : ""}: ${message}` : message;
}

/** A user's text, cut short and without the characters that a terminal obeys or a database refuses. */
export function printable(text: string, length = 200): string {
  const cut = text.length > length ? `${text.slice(0, length)}…` : text;
  if (/^[\t -~\u00a0-\ud7ff]*$/.test(cut)) return cut;
  return cut.replace(/\r?\n/g, "↵").replace(/[^\t -~\u00a0-\ud7ff\ue000-\u{10ffff}]/gu, "\ufffd");
}

export function quote(text: string): string {
  return `"${printable(text, 80)}"`;
}

/** "1 row", "1,204 rows". Not `Intl`, which takes longer to load than a run takes to score. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${amount === 1 ? noun : plural}`;
}

/** "1 row has", "2 rows have". */
export function rowsHave(amount: number): string {
  return count(amount, "row has", "rows have");
}

export function list(names: readonly string[], shown = 12): string {
  const first = names.slice(0, shown).map((name) => printable(name, 120));
  return first.join(", ") + (names.length > shown ? ` and ${names.length - shown} more` : "");
}
