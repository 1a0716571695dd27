import { isUnavailable, readSettings } from "@goldrun/backends";
import { type Context, Refusal } from "@goldrun/platform";
import { openContext } from "../site/start-site.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";

export interface SiteFlags {
  data?: string;
  json?: boolean;
}

/** Whether the operator has named a site's storage rather than its address. */
export function namesStorage({ data }: SiteFlags): boolean {
  const { GOLDRUN_URL, DATABASE_URL, GOLDRUN_DATA } = process.env;
  return Boolean(data || (!GOLDRUN_URL && (DATABASE_URL || GOLDRUN_DATA)));
}

export function explained(error: unknown): unknown {
  if (error instanceof Refusal) return new WrongCall(error.message, EXIT.refused);
  if (!isUnavailable(error)) return error;
  return new WrongCall("The database or the store stopped answering, or a disk is full.", EXIT.unfinished);
}

/** Opens the site of the settings, with no API and no worker. */
export async function withStorage<Result>(
  { data }: SiteFlags,
  act: (context: Context) => Promise<Result>,
  { asItIs = true } = {},
): Promise<Result> {
  const context = await openContext(readSettings(process.env, { data }), { asItIs }).catch((error: Error) => {
    if (error.name !== "FolderInUse" || !asItIs) throw error;
    const advice =
      "Stop it, or go through it: leave out --data, and set GOLDRUN_URL and an administrator's GOLDRUN_TOKEN.";
    throw new WrongCall(`A running site has this data folder. ${advice}`);
  });
  try {
    return await act(context);
  } catch (error) {
    throw explained(error);
  } finally {
    await context.close();
  }
}
