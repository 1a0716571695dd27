import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { line } from "../calls/fields.ts";
import { countTry, networkOf } from "../calls/rate-limit.ts";
import { Refusal } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { countMailTo } from "../mail/limits.ts";
import { postMail } from "../mail/post.ts";
import { email } from "./email.ts";
import { issueLink, linkTo, nextPath, withNext } from "./links.ts";
import { hashPassword, newPassword } from "./passwords.ts";
import { accounts, type SignUp } from "./tables.ts";

const CONFIRM_HOURS = 48;

export const signUpFields = z.object({ email, name: line(100), password: newPassword });

export const createAccount = useCase({
  name: "createAccount",
  summary: "Sign up. Where mail is set up, the account is made once the link that is mailed has been used",
  route: "POST /accounts",
  status: 201,
  input: signUpFields.extend({ next: nextPath }),
  output: z.object({ email: z.string(), name: z.string(), mustConfirm: z.boolean() }),
  access: access.anyone,
  async prepare(call, input) {
    const { signUpsPerHour: most } = call.context.settings.limits;
    const name = `${most} sign-ups an hour from one address`;
    await countTry(call.context, { key: `sign-ups ${networkOf(call.address)}`, most, seconds: 3600, name });
    await countMailTo(call, input.email, "sign-ups");
    return hashPassword(input.password, call.address);
  },
  async run(call, { email, name, next }) {
    const signUp = { email, name, passwordHash: call.prepared };
    const mustConfirm = call.context.settings.smtpUrl !== undefined;
    await (mustConfirm ? mailConfirmation(call, signUp, next) : addAccount(call, signUp));
    return { email, name, mustConfirm };
  },
  audit: () => null,
});

export async function addAccount({ tx, now }: Call, signUp: SignUp): Promise<void> {
  const { rowCount } = await tx
    .insert(accounts)
    .values({ ...signUp, createdAt: now })
    .onConflictDoNothing();
  if (rowCount) return;
  const message = "There is already an account with this address. Sign in instead.";
  throw new Refusal(409, "email-taken", message, { errors: [{ field: "email", message }] });
}

/** The same statements run whether or not the address has an account. Only the mail differs, and it quotes no stranger. */
async function mailConfirmation(call: Call, signUp: SignUp, next: string | undefined): Promise<void> {
  const taken = (await call.tx.$count(accounts, eq(accounts.email, signUp.email))) > 0;
  const { link } = await issueLink(call, "confirm", CONFIRM_HOURS, { signUp });
  const page = (path: string): string => withNext(linkTo(call.context, path), next);
  const [subject, text] = taken
    ? [
        "You already have an account",
        `It has an account already, so sign in:\n\n${page("/sign-in")}\n\nIf you have forgotten the password:\n\n${page("/forgot-password")}`,
      ]
    : ["Confirm your address", `To finish, open this link within ${CONFIRM_HOURS} hours:\n\n${withNext(link, next)}`];
  const opening = `Someone signed up at ${linkTo(call.context, "")} with this address.`;
  await postMail(call, [signUp.email], subject, `${opening} ${text}\n\nIf it was not you, ignore this mail.\n`);
}
