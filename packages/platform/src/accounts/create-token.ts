import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { notSignedIn } from "../access/policy.ts";
import * as access from "../access/rules.ts";
import { flag, line, segment } from "../calls/fields.ts";
import { invalid } from "../calls/refusal.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { DAY_MS } from "../durations.ts";
import { tasks } from "../tasks/tables.ts";
import { participants } from "../teams/tables.ts";
import { issueCredential } from "./credentials.ts";
import { email } from "./email.ts";
import { accountOf } from "./find-account.ts";
import { givenPassword } from "./passwords.ts";
import { holdProvedAccount, proveAccount } from "./prove-password.ts";
import { type Account, credentials } from "./tables.ts";

const DAYS = "Give a whole number of days, from 1 to 3,650.";

export const createToken = useCase({
  name: "createToken",
  summary: "Get an API token for an address and its password. It is shown only this once",
  route: "POST /tokens",
  status: 201,
  input: z.object({
    email: email.optional().describe("Needed, with `password`, except in a browser that is signed in."),
    password: givenPassword.optional(),
    name: line(100).default("API token"),
    task: segment.optional().describe("Limits the token to the task with this slug."),
    onlySubmitting: flag.default(false).describe("Limits it to a team's work: downloads, checks and runs."),
    expiresInDays: z.coerce.number({ error: DAYS }).int(DAYS).min(1, DAYS).max(3650, DAYS).optional(),
  }),
  output: z.object({ token: z.string(), id: z.string(), expiresAt: z.date().nullable() }),
  access: access.anyone,
  async prepare(call, input): Promise<Account> {
    if (input.email && input.password) return proveAccount(call, input.email, input.password);
    // A token cannot make another, or revoking a leaked one would not be the end of it.
    const { actor } = call;
    const signIn = actor && and(eq(credentials.id, actor.credentialId), eq(credentials.kind, "sign-in"));
    if (!actor || input.email || input.password || (await call.tx.$count(credentials, signIn)) === 0) {
      throw invalid(input.email ? "password" : "email", "Give your e-mail address and your password.");
    }
    return accountOf(call, actor);
  },
  async run(call, { name, task, onlySubmitting, expiresInDays, password }) {
    const accountId = call.prepared.id;
    await holdProvedAccount(call, call.prepared);
    const ended =
      !password && (await call.tx.$count(credentials, eq(credentials.id, call.actor?.credentialId ?? ""))) === 0;
    if (ended) throw notSignedIn();
    const expiresAt = expiresInDays ? new Date(+call.now + expiresInDays * DAY_MS) : null;
    const onlyTaskId = task && (await visibleTaskId(call, task, accountId));
    const limits = { onlyTaskId, onlySubmitting, expiresAt };
    const { id, secret } = await issueCredential(call, { accountId, kind: "token", name, ...limits });
    return { id, token: secret, expiresAt };
  },
  audit: ({ email: _email, password: _password, ...limits }) => limits,
});

async function visibleTaskId({ tx }: Call, slug: string, accountId: string): Promise<string> {
  const [task] = await tx
    .select({ id: tasks.id, draft: tasks.draft, participant: participants.accountId })
    .from(tasks)
    .leftJoin(participants, and(eq(participants.taskId, tasks.id), eq(participants.accountId, accountId)))
    .where(eq(tasks.slug, slug));
  if (!task || (task.draft && !task.participant)) throw invalid("task", `There is no task "${slug}".`);
  return task.id;
}
