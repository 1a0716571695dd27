import { z } from "zod";
import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { inTask } from "../calls/fields.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { job } from "../derivations/derivation.ts";
import { outputInTurn, peekInTurn, type TopicalJob } from "../derivations/turns.ts";
import type { Task } from "../tasks/task.ts";
import { readiness, readinessOf, waitForAnalysis } from "./readiness.ts";
import { reportOrder } from "./report-order.ts";
import { type WrittenReport, writeReport } from "./write-report.ts";

async function reportJob(call: Call, task: Task): Promise<TopicalJob<WrittenReport>> {
  return { ...job(task.id, writeReport, await reportOrder(call, task)), topic: `report ${task.id}`, supersedes: true };
}

const block = z.unknown().describe("`{text}`, `{name, table}` or `{name, figure}`. The zip has them in usual formats.");
const report = z.object({
  title: z.string(),
  sections: z.array(z.object({ title: z.string(), blocks: z.array(block) })),
});

export const getReport = useCase({
  name: "getReport",
  summary: "Make the overview paper's tables and figures, as the task stands now",
  route: "GET /tasks/:task/report",
  input: inTask.extend({ wait: waitForAnalysis }),
  output: readiness.extend({ report: report.nullable() }),
  access: access.organizerAside,
  async run(call, { wait }, grant) {
    const state = await peekInTurn(call.context, await reportJob(call, grant.task), wait);
    return { ...readinessOf(state, grant), report: state.output?.report ?? null };
  },
});

export const downloadReport = useCase({
  name: "downloadReport",
  summary: "Download the report, as a zip of LaTeX, Markdown, CSV and SVG",
  route: "GET /tasks/:task/report.zip",
  input: inTask,
  output: download,
  access: access.organizerAside,
  async run(call, _input, { task }) {
    const { zip } = await outputInTurn(call.context, await reportJob(call, task));
    return Download.ofBlob(call.context, { ...zip, name: `${task.slug}-report.zip` });
  },
});
