/** The caller's files or options cannot be analysed; the message says what to change. */
export class InputError extends Error {
  readonly code = "bad-input";
}
