import { z } from "zod";
import * as access from "../access/rules.ts";
import { useCase } from "../calls/use-case.ts";
import { addAccount } from "./create-account.ts";
import { findLink, ofLink, spendLink } from "./links.ts";
import { givenPassword } from "./passwords.ts";
import { isRightPassword, wrongPassword } from "./prove-password.ts";
import type { SignUp } from "./tables.ts";

/** It asks for the password, or a stranger could sign up with your address and wait for you to confirm their account. */
export const confirmAccount = useCase({
  name: "confirmAccount",
  summary: "Finish signing up, with the link that was mailed and the password that you chose",
  route: "POST /confirm/:secret",
  status: 201,
  input: ofLink.extend({ password: givenPassword }),
  output: z.object({ email: z.string(), name: z.string() }),
  access: access.anyone,
  async prepare(call, { secret, password }) {
    const signUp = (await findLink(call, "confirm", secret)).signUp as SignUp;
    if (await isRightPassword(call, signUp.email, password, signUp.passwordHash)) return signUp;
    throw wrongPassword("That is not the password that was chosen at sign-up. If you have lost it, sign up again.");
  },
  async run(call, { secret }) {
    await spendLink(call, "confirm", secret);
    await addAccount(call, call.prepared);
    return call.prepared;
  },
  audit: () => null,
});
