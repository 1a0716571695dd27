import type { Limits } from "@goldrun/scoring";
import type { Context } from "../context.ts";

/** They are part of a derivation's input, so that a file that was too large is read again once a limit is raised. */
export function readingLimits({ settings }: Context): Limits {
  const { unpackedBytes, entries, rows, lineBytes } = settings.limits;
  return { unpackedBytes, entries, rows, lineBytes };
}
