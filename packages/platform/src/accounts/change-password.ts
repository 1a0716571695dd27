import { z } from "zod";
import * as access from "../access/rules.ts";
import { flag } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { givenPassword, hashPassword, newPassword } from "./passwords.ts";
import { holdProvedAccount, proveOwnAccount } from "./prove-password.ts";
import { replacePassword } from "./replace-password.ts";

export const changePassword = useCase({
  name: "changePassword",
  summary: "Change your password, which ends all your sign-ins",
  route: "PUT /account/password",
  input: z.object({
    password: givenPassword.describe("The current one."),
    newPassword,
    revokeTokens: flag.default(false).describe("Also revoke all your API tokens."),
  }),
  output: z.object({ email: z.string() }),
  access: access.signedIn,
  async prepare(call, input, actor) {
    const account = await proveOwnAccount(call, actor, input.password);
    return { account, passwordHash: await hashPassword(input.newPassword, call.address) };
  },
  async run(call, input) {
    const { account, passwordHash } = call.prepared;
    await holdProvedAccount(call, account);
    await replacePassword(call, account, passwordHash, input);
    return account;
  },
});
