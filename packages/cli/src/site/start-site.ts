import { type Api, buildApi } from "@goldrun/api";
import { openBackends, type Settings } from "@goldrun/backends";
import { adoptThisVersion, type Context, ensureAdministrator, scheduledBackups } from "@goldrun/platform";
import { repeat, startWorker } from "@goldrun/worker";
import type { Logger } from "pino";
import { createLog } from "./log.ts";
import { backendFault, listenFault, refuseRootInOthersFolder } from "./start-faults.ts";

export interface Parts {
  /** Where the API listens. With none, this process serves nothing. */
  listen?: { host: string; port: number };
  worker: boolean;
  /** Where backups are taken on a schedule. */
  backupFolder?: string;
  clock?: () => Date;
}

export interface Site {
  context: Context;
  api?: Api;
  url?: string;
  /** On a site that has no administrator yet. */
  setUpLink?: string;
  /** Lets the requests in flight finish first. */
  close(): Promise<void>;
}

/** A site's back ends and log, with nothing running on them. */
export async function openContext(
  settings: Settings,
  { clock = () => new Date(), stopping = new AbortController().signal, asItIs = false } = {},
): Promise<Context & { log: Logger }> {
  refuseRootInOthersFolder(settings);
  const log = createLog(settings);
  const onError = (err: unknown): void => log.warn({ err }, "A back end reported a fault");
  const backends = await openBackends(settings, { onError, asItIs }).catch((error) =>
    Promise.reject(backendFault(error, settings)),
  );
  return { ...backends, settings, clock, log, stopping };
}

/** The one place where a site's parts are put together: for `serve`, `worker`, the demo and the tests. */
export async function startSite(settings: Settings, { listen, worker, backupFolder, clock }: Parts): Promise<Site> {
  const stopping = new AbortController();
  const context = await openContext(settings, { clock, stopping: stopping.signal });
  const started: { close(): PromiseLike<unknown> }[] = [context];
  const close = async (): Promise<void> => {
    stopping.abort();
    for (const part of started.splice(0).reverse()) await part.close();
  };
  try {
    await adoptThisVersion(context);
    if (worker) started.push(startWorker(context));
    if (!listen) return { context, close };
    const setUp = await ensureAdministrator(context);
    const api = await buildApi(context);
    started.push(api);
    const url = await api.listen(listen).catch((error) => Promise.reject(listenFault(error, listen)));
    if (backupFolder) {
      const backingUp = repeat(context, scheduledBackups(backupFolder), stopping.signal);
      started.push({ close: () => backingUp });
    }
    return { context, api, url, setUpLink: setUp && new URL(setUp, url).href, close };
  } catch (error) {
    await close();
    throw error;
  }
}
