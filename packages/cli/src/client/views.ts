import type { useCases } from "@goldrun/platform";
import type { z } from "zod";

type AsJson<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: AsJson<Value[Key]> }
    : Value;

/** What a use case answers over REST. Only types cross from the platform, so a command loads none of the server. */
export type View<Name extends keyof typeof useCases> = AsJson<z.output<(typeof useCases)[Name]["output"]>>;

export type RunView = View<"getRun">;
export type TaskView = View<"getTask">;
