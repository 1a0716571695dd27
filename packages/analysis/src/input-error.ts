/** The caller's files or options cannot be analysed; the message says what to change. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code = "bad-input";
}
