/** An expected failure. Its message is for the person who asked, and `more` joins its problem JSON. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 410 | 413 | 415 | 422 | 429 | 503,
    readonly code: string,
    message: string,
    readonly more: { retryAfter?: number; [member: string]: unknown } = {},
  ) {
    super(message);
  }
}

export function notFound(what: string): Refusal {
  return new Refusal(404, "not-found", `There is no ${what}.`);
}

/** `field` is the input's name, so that a form can show the message beside it. */
export function invalid(field: string, message: string): Refusal {
  return new Refusal(400, "invalid-request", `${field}: ${message}`, { errors: [{ field, message }] });
}
