import { type Verdict, verdictNames } from "@goldrun/analysis";
import { z } from "zod";

export const verdict = z.enum(Object.keys(verdictNames) as Verdict[]);

export const annotationView = z.object({
  document: z.string(),
  label: z.string().optional(),
  start: z.number().optional(),
  end: z.number().optional(),
  text: z.string().optional(),
  code: z.string().optional(),
  class: z.string().optional(),
});

export const findingView = z.object({
  document: z.string(),
  verdict,
  gold: annotationView.optional(),
  predicted: annotationView.optional(),
});
