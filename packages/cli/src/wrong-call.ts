/** What a command exits with, apart from 0. `--help` and the docs list the same. */
export const EXIT = {
  /** A run or a task was judged and found wrong, or the site said no. */
  refused: 1,
  wrongCall: 2,
  /** The site or goldrun failed, or there is no verdict yet. Trying again may work. */
  unfinished: 3,
} as const;

/** A mistake in how a command was called, or in a file that it was given. `program.ts` prints it, and exits with 2. */
export class WrongCall extends Error {
  override readonly name = "WrongCall";
  /** In place of 2, as for a run that is rejected. */
  readonly exitCode: number | undefined;

  constructor(message: string, exitCode?: number) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** Known by name, so that telling them costs no command the loading of the scorer. */
const WRONG_CALLS = [
  "WrongCall",
  "UnusableInput",
  "InvalidOptions",
  "WrongSettings",
  "InputError",
  "FolderInUse",
  "DatabaseTooNew",
];

export function isWrongCall(error: unknown): error is Error & { exitCode?: number; problem?: object } {
  return error instanceof Error && WRONG_CALLS.includes(error.name);
}
