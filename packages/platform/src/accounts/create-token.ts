import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { line } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { email } from "./create-account.ts";
import { passwordMatches } from "./passwords.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import { accounts, credentials } from "./tables.ts";

export const createToken = useCase({
  name: "createToken",
  summary: "Get an API token for an address and its password. It is shown only this once",
  route: "POST /tokens",
  status: 201,
  input: z.object({ email, password: z.string().max(1000), name: line(100).default("API token") }),
  output: z.object({ token: z.string() }),
  access: access.anyone,
  async prepare({ tx }, input) {
    const [account] = await tx.select().from(accounts).where(eq(accounts.email, input.email));
    const matches = await passwordMatches(input.password, account?.passwordHash);
    if (!account || !matches)
      throw new Refusal(401, "wrong-password", "That address and password do not match an account.");
    return account.id;
  },
  async run({ tx, now, prepared: accountId }, { name }) {
    const token = newSecret();
    await tx
      .insert(credentials)
      .values({ accountId, kind: "token", name, secretHash: hashSecret(token), createdAt: now });
    return { token };
  },
});
