import { z } from "zod";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { finding } from "./finding.ts";
import { reviewOnSite } from "./write-task.ts";

export const getTaskFindings = useCase({
  name: "getTaskFindings",
  summary: "List the warnings on the task as it stands",
  route: "GET /tasks/:task/findings",
  input: inTask,
  output: z.object({ findings: z.array(finding) }),
  access: access.organizerAside,
  run: (call, _input, { task }) => reviewOnSite(call, task, task),
});
