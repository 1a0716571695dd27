import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { recordInAudit } from "../audit/record.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { transact, type Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { holdAdministrators } from "./administrators.ts";
import { signUpFields } from "./create-account.ts";
import { endCredentials } from "./credentials.ts";
import { findLink, issueLink, ofLink, spendLink } from "./links.ts";
import { hashPassword } from "./passwords.ts";
import { accounts, links, type SignUp } from "./tables.ts";

/** Anyone may have signed up with the address first. The account is then taken over, and they are signed out of it. */
async function makeFirstAdministrator(work: Work, signUp: SignUp): Promise<void> {
  const [made] = await work.tx
    .insert(accounts)
    .values({ ...signUp, administrator: true, createdAt: work.now })
    .onConflictDoUpdate({ target: accounts.email, set: { ...signUp, administrator: true } })
    .returning({ id: accounts.id });
  const accountId = made?.id as string;
  await endCredentials(work, accountId);
  await work.tx.delete(links).where(eq(links.purpose, "set-up"));
  await recordInAudit({ ...work, actor: { accountId, name: signUp.name } }, "setUpSite", {});
}

/** On a site with no administrator, makes one from the settings, or else gives a set-up link to print. */
export async function ensureAdministrator(context: Context): Promise<string | undefined> {
  if ((await context.db.$count(accounts, eq(accounts.administrator, true))) > 0) return undefined;
  const { admin } = context.settings;
  const signUp = admin && {
    email: admin.email.toLowerCase(),
    name: "Administrator",
    passwordHash: await hashPassword(admin.password),
  };
  return transact(context, async (work) => {
    if ((await holdAdministrators(work)).length > 0) return undefined;
    if (!signUp) return (await issueLink(work, "set-up", 24)).link;
    await makeFirstAdministrator(work, signUp);
    return undefined;
  });
}

export const setUpSite = useCase({
  name: "setUpSite",
  summary: "Become a new site's administrator, with the link that `goldrun serve` printed",
  route: "POST /set-up/:secret",
  status: 201,
  input: ofLink.extend(signUpFields.shape),
  output: z.object({ email: z.string(), name: z.string() }),
  access: access.anyone,
  async prepare(call, { secret, password }) {
    await findLink(call, "set-up", secret);
    return hashPassword(password, call.address);
  },
  async run(call, { secret, email, name }) {
    const administrators = await holdAdministrators(call);
    await spendLink(call, "set-up", secret);
    if (administrators.length > 0) throw new Refusal(410, "link-gone", "This site has its administrator already.");
    await makeFirstAdministrator(call, { email, name, passwordHash: call.prepared });
    return { email, name };
  },
  audit: () => null,
});
