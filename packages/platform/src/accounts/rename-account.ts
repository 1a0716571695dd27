import { eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { useCase } from "../calls/use-case.ts";
import { signUpFields } from "./create-account.ts";
import { accountOf } from "./find-account.ts";
import { accountView } from "./get-account.ts";
import { accounts } from "./tables.ts";

export const renameAccount = useCase({
  name: "renameAccount",
  summary: "Change your name",
  route: "PATCH /account",
  input: signUpFields.pick({ name: true }),
  output: accountView,
  access: access.signedIn,
  async run(call, { name }, actor) {
    await call.tx.update(accounts).set({ name }).where(eq(accounts.id, actor.accountId));
    return accountOf(call, actor);
  },
});
