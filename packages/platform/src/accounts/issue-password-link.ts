import { z } from "zod";
import * as access from "../access/rules.ts";
import { useCase } from "../calls/use-case.ts";
import { findAccount, ofAccount } from "./find-account.ts";
import { issueLink, linkField } from "./links.ts";

export const issuePasswordLink = useCase({
  name: "issuePasswordLink",
  summary: "Make a link with which someone chooses a new password. It works once, within a day",
  route: "POST /accounts/:account/password-link",
  status: 201,
  input: ofAccount,
  output: z.object({ email: z.string(), link: linkField, expiresAt: z.date() }),
  access: access.administrator,
  async run(call, input) {
    const { id, email } = await findAccount(call, input.account);
    return { email, ...(await issueLink(call, "reset", 24, { accountId: id })) };
  },
  audit: (_input, output) => ({ account: output?.email }),
});
