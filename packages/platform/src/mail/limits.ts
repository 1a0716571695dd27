import { hashSecret } from "../accounts/secrets.ts";
import { countTry } from "../calls/rate-limit.ts";
import type { Call } from "../calls/use-case.ts";

const MAILS_AN_HOUR = 5;

/**
 * Keeps a stranger from flooding someone's mailbox. It counts whether or not the address has an account, so a refusal
 * tells nothing, and each kind apart, so that invitations cannot use up a person's password links.
 */
export async function countMailTo(
  { context }: Call,
  email: string,
  kind: "sign-ups" | "password links" | "invitations",
): Promise<void> {
  if (!context.settings.smtpUrl) return;
  await countTry(context, {
    key: `mail ${kind} ${hashSecret(email)}`,
    most: MAILS_AN_HOUR,
    seconds: 3600,
    name: `${MAILS_AN_HOUR} ${kind} an hour for one e-mail address`,
  });
}
