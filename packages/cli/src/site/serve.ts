import { access, constants } from "node:fs/promises";
import { resolve } from "node:path";
import { makePrivateFolder, readSettings } from "@goldrun/backends";
import { administratorLinks } from "@goldrun/platform";
import { WrongCall } from "../wrong-call.ts";
import { startSite } from "./start-site.ts";
import { untilStopped } from "./until-stopped.ts";

interface ServeFlags {
  data?: string;
  host: string;
  port: number;
  worker: boolean;
  backupDir?: string;
  adminLink?: boolean;
}

/** A wrong one must stop the start, not be found out on the day that a backup is needed. */
async function writableFolder(path: string): Promise<string> {
  try {
    await makePrivateFolder(path);
    await access(path, constants.W_OK);
    return path;
  } catch (error) {
    throw new WrongCall(`Cannot use ${path} as --backup-dir: ${(error as NodeJS.ErrnoException).code}.`);
  }
}

export async function serve({ data, host, port, worker, backupDir, adminLink }: ServeFlags): Promise<void> {
  const settings = readSettings(process.env, { data });
  const backupFolder = backupDir && (await writableFolder(resolve(backupDir)));
  const site = await startSite(settings, { listen: { host, port }, worker, backupFolder });
  console.log(`goldrun is serving at ${site.url}`);
  if (site.setUpLink) {
    console.log(`To become its administrator, open this link. It works once, within a day:\n\n  ${site.setUpLink}\n`);
  }
  for (const { email, link } of adminLink ? await administratorLinks(site.context) : []) {
    console.log(`A password link for ${email}. It works once, within an hour:\n\n  ${new URL(link, site.url)}\n`);
  }
  await untilStopped(site);
}
