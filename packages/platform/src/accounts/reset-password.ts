import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { recordInAudit } from "../audit/record.ts";
import { useCase } from "../calls/use-case.ts";
import { findLink, ofLink, spendLink } from "./links.ts";
import { hashPassword, newPassword } from "./passwords.ts";
import { forgetFailures } from "./prove-password.ts";
import { replacePassword } from "./replace-password.ts";
import { type Account, accounts } from "./tables.ts";

export const resetPassword = useCase({
  name: "resetPassword",
  summary: "Choose a new password with a password link, which ends all the account's sign-ins and tokens",
  route: "POST /reset/:secret",
  input: ofLink.extend({ password: newPassword }),
  output: z.object({ email: z.string() }),
  access: access.anyone,
  async prepare(call, { secret, password }) {
    const { accountId } = await findLink(call, "reset", secret);
    return { accountId: accountId as string, passwordHash: await hashPassword(password, call.address) };
  },
  async run(call, { secret }) {
    const { accountId, passwordHash } = call.prepared;
    // The account before its links, as in every other change of a password.
    const [found] = await call.tx.select().from(accounts).where(eq(accounts.id, accountId)).for("no key update");
    await spendLink(call, "reset", secret);
    const account = found as Account;
    await replacePassword(call, account, passwordHash, { revokeTokens: true });
    await forgetFailures(call, account.email);
    await recordInAudit({ ...call, actor: { accountId, name: account.name } }, "resetPassword", {});
    return account;
  },
  audit: () => null,
});
