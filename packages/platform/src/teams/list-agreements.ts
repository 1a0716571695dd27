import { eq } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { agreementVersions } from "./tables.ts";

export const listAgreements = useCase({
  name: "listAgreements",
  summary: "Read each version of the data agreement that a team has accepted. The teams say who accepted which",
  route: "GET /tasks/:task/agreements",
  input: inTask,
  output: z.object({ agreements: z.array(z.object({ version: z.string(), text: z.string() })) }),
  access: access.organizerAside,
  run: async ({ tx }, _input, { task }) => ({
    agreements: await tx
      .select()
      .from(agreementVersions)
      .where(eq(agreementVersions.taskId, task.id))
      .orderBy(agreementVersions.version),
  }),
});
