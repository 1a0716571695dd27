import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { nothing } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { credentialView, liveCredentials } from "./credentials.ts";
import { credentials } from "./tables.ts";

export const listCredentials = useCase({
  name: "listCredentials",
  summary: "List your API tokens and sign-ins",
  route: "GET /account/credentials",
  input: nothing,
  output: z.object({ credentials: z.array(credentialView) }),
  access: access.signedIn,
  run: async (call, _input, { accountId }) => ({
    credentials: await liveCredentials(call, eq(credentials.accountId, accountId)),
  }),
});
