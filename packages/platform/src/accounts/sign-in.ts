import { and, eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { line } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { issueCredential, signInEnds } from "./credentials.ts";
import { email } from "./email.ts";
import { givenPassword } from "./passwords.ts";
import { holdProvedAccount, proveAccount } from "./prove-password.ts";
import { credentials } from "./tables.ts";

export const signIn = useCase({
  name: "signIn",
  summary: "Sign a browser in. The secret is its cookie's value, and is no API token",
  route: "POST /sign-ins",
  status: 201,
  input: z.object({
    email,
    password: givenPassword,
    name: line(100).default("A browser").describe("Tells this sign-in from your others."),
  }),
  output: z.object({
    secret: z.string(),
    expiresAt: z.date().describe("Using it puts this off, up to 30 days from now."),
  }),
  access: access.anyone,
  prepare: (call, input) => proveAccount(call, input.email, input.password),
  async run(call, { name }) {
    await holdProvedAccount(call, call.prepared);
    // The browser is about to lose the cookie of the sign-in that it had.
    if (call.actor) {
      await call.tx
        .delete(credentials)
        .where(and(eq(credentials.id, call.actor.credentialId), eq(credentials.kind, "sign-in")));
    }
    const expiresAt = signInEnds(call.now, call.now);
    const { secret } = await issueCredential(call, { accountId: call.prepared.id, kind: "sign-in", name, expiresAt });
    return { secret, expiresAt };
  },
  audit: () => null,
});
