import { z } from "zod";
import * as access from "../access/rules.ts";
import { line } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { email } from "./email.ts";
import { hashPassword, newPassword } from "./passwords.ts";
import { accounts } from "./tables.ts";

export const createAccount = useCase({
  name: "createAccount",
  summary: "Sign up",
  route: "POST /accounts",
  status: 201,
  input: z.object({ email, name: line(100), password: newPassword }),
  output: z.object({ email: z.string(), name: z.string() }),
  access: access.anyone,
  prepare: (_call, { password }) => hashPassword(password),
  async run({ tx, now, prepared: passwordHash }, { email, name }) {
    const [account] = await tx
      .insert(accounts)
      .values({ email, name, passwordHash, createdAt: now })
      .onConflictDoNothing()
      .returning();
    if (!account)
      throw new Refusal(409, "email-taken", "There is already an account with this address. Sign in instead.");
    return account;
  },
});
