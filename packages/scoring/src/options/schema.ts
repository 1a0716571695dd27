import { z } from "zod";
import type { ScoreSpec } from "./options.ts";
import { InvalidOptions, resolveOptions } from "./resolve.ts";

/** A preset's name or spelled-out options, returned as written. `resolveOptions` is the judge, so the two agree. */
export const scoreSpecSchema = z
  .unknown()
  .superRefine((spec, context) => {
    try {
      resolveOptions(spec as ScoreSpec);
    } catch (error) {
      if (!(error instanceof InvalidOptions)) throw error;
      context.addIssue({ code: "custom", path: error.path, message: error.message });
    }
  })
  .describe("A preset's name, or scoring options spelled out") as z.ZodType<ScoreSpec, ScoreSpec>;
