import { eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { flag } from "../calls/fields.ts";
import { invalid } from "../calls/refusal.ts";
import { useCase } from "../calls/use-case.ts";
import { requireAnotherAdministrator } from "./administrators.ts";
import { findAccount, ofAccount } from "./find-account.ts";
import { accountView } from "./get-account.ts";
import { accounts } from "./tables.ts";

export const setRights = useCase({
  name: "setRights",
  summary: "Say whether someone may create tasks, or is an administrator",
  route: "PATCH /accounts/:account",
  input: ofAccount.extend({ mayCreateTasks: flag.optional(), administrator: flag.optional() }),
  output: accountView,
  access: access.administrator,
  async run(call, { account: which, ...rights }) {
    if (Object.keys(rights).length === 0) throw invalid("mayCreateTasks", "Give this, `administrator`, or both.");
    const account = await findAccount(call, which);
    if (rights.administrator === false) await requireAnotherAdministrator(call, account.id);
    await call.tx.update(accounts).set(rights).where(eq(accounts.id, account.id));
    return { ...account, ...rights };
  },
  audit: (input, output) => ({ ...input, account: output?.email }),
});
