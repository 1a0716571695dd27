import { eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { nothing } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { credentials } from "./tables.ts";

export const signOut = useCase({
  name: "signOut",
  summary: "End the sign-in, or revoke the token, that this request is made with",
  route: "POST /sign-out",
  input: nothing,
  output: nothing,
  access: access.bearer,
  async run({ tx }, _input, actor) {
    await tx.delete(credentials).where(eq(credentials.id, actor.credentialId));
    return {};
  },
});
