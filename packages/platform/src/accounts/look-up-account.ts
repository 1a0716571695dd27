import * as access from "../access/rules.ts";
import { useCase } from "../calls/use-case.ts";
import { findAccount, ofAccount } from "./find-account.ts";
import { accountView } from "./get-account.ts";

export const lookUpAccount = useCase({
  name: "lookUpAccount",
  summary: "Read someone's account",
  route: "GET /accounts/:account",
  input: ofAccount,
  output: accountView,
  access: access.administrator,
  run: (call, input) => findAccount(call, input.account),
});
