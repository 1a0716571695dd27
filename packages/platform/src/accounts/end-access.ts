import { z } from "zod";
import * as access from "../access/rules.ts";
import { useCase } from "../calls/use-case.ts";
import { endCredentials } from "./credentials.ts";
import { findAccount, ofAccount } from "./find-account.ts";

export const endAccess = useCase({
  name: "endAccess",
  summary: "End all of someone's sign-ins and revoke their tokens",
  route: "DELETE /accounts/:account/credentials",
  input: ofAccount,
  output: z.object({ email: z.string() }),
  access: access.administrator,
  async run(call, input) {
    const account = await findAccount(call, input.account);
    await endCredentials(call, account.id);
    return account;
  },
  audit: (_input, output) => ({ account: output?.email }),
});
