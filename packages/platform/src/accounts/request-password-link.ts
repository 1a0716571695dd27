import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { nothing } from "../calls/fields.ts";
import { countTry, networkOf } from "../calls/rate-limit.ts";
import { Refusal } from "../calls/refusal.ts";
import { AfterCommit, useCase } from "../calls/use-case.ts";
import { countMailTo } from "../mail/limits.ts";
import { postMail } from "../mail/post.ts";
import { email } from "./email.ts";
import { issueLink, nextPath, withNext } from "./links.ts";
import { accounts } from "./tables.ts";

/** Far longer than writing the link and its mail takes, so that the time does not tell whether they were written. */
const ANSWER_AFTER_MS = 250;

export const requestPasswordLink = useCase({
  name: "requestPasswordLink",
  summary: "Have a password link mailed. The answer is the same whether or not the address has an account",
  route: "POST /forgot-password",
  input: z.object({ email, next: nextPath }),
  output: nothing,
  access: access.anyone,
  async prepare(call, input) {
    const { smtpUrl, limits } = call.context.settings;
    if (!smtpUrl)
      throw new Refusal(409, "no-mail", "This site sends no mail. Ask its administrator for a password link.");
    const most = limits.signUpsPerHour;
    const name = `${most} password links an hour from one address`;
    await countTry(call.context, { key: `password-links ${networkOf(call.address)}`, most, seconds: 3600, name });
    await countMailTo(call, input.email, "password links");
  },
  async run(call, input) {
    const answer = sleep(ANSWER_AFTER_MS, {});
    const [account] = await call.tx.select().from(accounts).where(eq(accounts.email, input.email)).for("key share");
    if (account) {
      const { link } = await issueLink(call, "reset", 1, { accountId: account.id });
      const text = `To choose a new password, open this link within an hour:\n\n${withNext(link, input.next)}\n\nIf you did not ask for it, ignore this mail. Your password stays as it is.\n`;
      await postMail(call, [account.email], "Choose a new password", text);
    }
    return new AfterCommit(() => answer);
  },
  audit: () => null,
});
