import { eq } from "drizzle-orm";
import { z } from "zod";
import { notSignedIn } from "../access/policy.ts";
import * as access from "../access/rules.ts";
import { nothing } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { credentialView, liveCredentials } from "./credentials.ts";
import { accountOf } from "./find-account.ts";
import { credentials } from "./tables.ts";

export const accountView = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  administrator: z.boolean(),
  mayCreateTasks: z.boolean().describe("An administrator may, whatever this says."),
  createdAt: z.date(),
});

export const getAccount = useCase({
  name: "getAccount",
  summary: "Say who you are, and what the token that you sent is limited to",
  route: "GET /account",
  input: nothing,
  output: accountView.extend({ credential: credentialView }),
  access: access.bearer,
  async run(call, _input, actor) {
    const [credential] = await liveCredentials(call, eq(credentials.id, actor.credentialId));
    if (!credential) throw notSignedIn();
    return { ...(await accountOf(call, actor)), credential };
  },
});
