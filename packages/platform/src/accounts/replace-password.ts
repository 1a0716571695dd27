import { eq } from "drizzle-orm";
import type { Work } from "../calls/work.ts";
import { postMail } from "../mail/post.ts";
import { endCredentials } from "./credentials.ts";
import { linkTo } from "./links.ts";
import { type Account, accounts, links } from "./tables.ts";

/** Ends every sign-in and password link of the account's, and tells its owner. */
export async function replacePassword(
  work: Work,
  { id, email }: Account,
  passwordHash: string,
  { revokeTokens }: { revokeTokens: boolean },
): Promise<void> {
  await work.tx.update(accounts).set({ passwordHash }).where(eq(accounts.id, id));
  await endCredentials(work, id, revokeTokens ? undefined : "sign-in");
  await work.tx.delete(links).where(eq(links.accountId, id));
  const tokens = revokeTokens ? "Its API tokens were revoked." : "Its API tokens still work.";
  const text = `The password of your account was changed, and every browser was signed out. ${tokens}\n\nIf you did not do this, choose a new password now:\n\n${linkTo(work.context, "/forgot-password")}\n`;
  await postMail(work, [email], "Your password was changed", text);
}
