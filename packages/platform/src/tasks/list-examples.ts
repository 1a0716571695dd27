import { resolveOptions } from "@goldrun/scoring";
import { z } from "zod";
import { whyNotGetMaterial } from "../access/policy.ts";
import * as access from "../access/rules.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { job } from "../derivations/derivation.ts";
import { peek } from "../derivations/request.ts";
import { materialsOf } from "../downloads/materials.ts";
import { readingLimits } from "../runs/reading-limits.ts";
import { exampleFromTraining, inventedExample } from "./example-run.ts";

const exampleView = z.object({
  subtask: z.string(),
  table: z.string().describe("A header and a few rows, tab-separated."),
  from: z.enum(["training", "invented"]).describe("The training data, for those who may download it."),
  pending: z.boolean().describe("A worker is still reading the training data, and this one stands in."),
});

export const listExamples = useCase({
  name: "listExamples",
  summary: "Read an example of a run for each sub-task whose format goldrun knows",
  route: "GET /tasks/:task/examples",
  input: inTask,
  output: z.object({ examples: z.array(exampleView) }),
  access: access.reader,
  async run(call, _input, standing) {
    const { task } = standing;
    const training = materialsOf(task).filter(
      ({ kind, from }) => kind === "train" && !whyNotGetMaterial(standing, from),
    );
    const examples: z.input<typeof exampleView>[] = [];
    for (const [subtask, { score }] of Object.entries(task.document.subtasks)) {
      if (score === "external") continue;
      const train = training.find((material) => material.subtask === subtask)?.blob;
      const limits = readingLimits(call.context);
      const real = train && (await peek(call, job(task.id, exampleFromTraining, { score, train, limits })));
      examples.push({
        subtask,
        table: real?.output ?? inventedExample(resolveOptions(score)),
        from: real?.output ? "training" : "invented",
        pending: real?.status === "pending",
      });
    }
    return { examples };
  },
});
