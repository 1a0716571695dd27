import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { reviewOnSite } from "./apply-task.ts";
import { finding } from "./finding.ts";

export const getTaskFindings = useCase({
  name: "getTaskFindings",
  summary: "List the warnings on the task as it stands",
  route: "GET /tasks/:task/findings",
  input: inTask,
  output: z.object({ findings: z.array(finding) }),
  access: access.organizerAside,
  run: (call, _input, { task }) => reviewOnSite(call, task, task),
});
