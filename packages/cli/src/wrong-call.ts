/** A mistake in how a command was called, or in a file that it was given. `main.ts` prints it, and exits with 2. */
export class WrongCall extends Error {
  override readonly name = "WrongCall";
}

/** Known by name, so that telling them costs no command the loading of the scorer. */
const WRONG_CALLS = ["WrongCall", "UnusableInput", "InvalidOptions", "WrongSettings"];

export function isWrongCall(error: unknown): error is Error {
  return error instanceof Error && WRONG_CALLS.includes(error.name);
}
