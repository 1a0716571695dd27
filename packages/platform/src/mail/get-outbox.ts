import { desc, isNotNull } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { nothing } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { site } from "../site/tables.ts";
import { mails } from "./tables.ts";

export const getOutbox = useCase({
  name: "getOutbox",
  summary: "See whether the site's mail is getting out",
  route: "GET /site/mail",
  input: nothing,
  output: z.object({
    setUp: z.boolean(),
    pausedAt: z.date().nullable().describe("While set, all mail is held."),
    waiting: z.number(),
    fault: z.string().nullable().describe("Why the mail that has been tried most often was last not taken."),
  }),
  access: access.administrator,
  async run({ tx, context }) {
    const [state] = await tx.select().from(site);
    const [stuck] = await tx
      .select({ fault: mails.fault })
      .from(mails)
      .where(isNotNull(mails.fault))
      .orderBy(desc(mails.tries))
      .limit(1);
    return {
      setUp: context.settings.smtpUrl !== undefined,
      pausedAt: state?.pausedAt ?? null,
      waiting: await tx.$count(mails),
      fault: stuck?.fault ?? null,
    };
  },
});
