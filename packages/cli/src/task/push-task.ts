import { changesBetween, type Finding, isError } from "@goldrun/platform/offline";
import type { Limits } from "@goldrun/scoring";
import { isRefusal, route, type SiteClient } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { type LoadedTask, reviewOffline } from "./task-folder.ts";

export type Pushed = View<"applyTask">;

export interface PushOptions {
  dryRun?: boolean;
  limit?: Partial<Limits>;
  /** Sees what would change before it does, and may stop the push by throwing. */
  approve?: (preview: Pushed) => Promise<void>;
}

const unchanged = (findings: Finding[]): Pushed => ({ changes: [], findings, staged: [] });

async function storedTask(site: SiteClient, slug: string): Promise<View<"getTaskSource"> | undefined> {
  try {
    return await site.get(route("/tasks", slug, "document"));
  } catch (error) {
    if (isRefusal(error, "not-found")) return undefined;
    throw error;
  }
}

/** Sends the files that the task lacks, and gives their names. */
async function uploadMissing(site: SiteClient, { source, payloads }: LoadedTask): Promise<string[]> {
  const uploads = route("/tasks", source.document.slug, "uploads");
  const { missing } = await site.post<View<"findMissingFiles">>(`${uploads}/missing`, { hashes: [...payloads.keys()] });
  const wanted = [...payloads.values()].filter(({ sha256 }) => missing.includes(sha256));
  for (const payload of wanted) await site.upload(uploads, payload);
  return wanted.map(({ name }) => name);
}

/** Where a finding is an error, nothing has changed. */
export async function pushTask(
  site: SiteClient,
  task: LoadedTask,
  { dryRun, limit, approve }: PushOptions = {},
): Promise<Pushed & { uploaded: string[] }> {
  const { source } = task;
  const { slug } = source.document;
  const stored = await storedTask(site, slug);
  if (!stored) {
    // Judged here first, so that a mistake or a dry run leaves no draft behind. Once the task exists, only the site
    // can judge it, since it knows which moments have passed.
    const findings = await reviewOffline(task, limit);
    if (findings.some(isError)) return { ...unchanged(findings), uploaded: [] };
    if (dryRun) return { ...unchanged(findings), changes: changesBetween(undefined, source), uploaded: [] };
    await site.post("/tasks", { slug });
  }
  const uploaded = await uploadMissing(site, task);
  const apply = (more: object): Promise<Pushed> => site.call("PUT", route("/tasks", slug), { ...source, ...more });
  try {
    if (dryRun || !approve || !stored || stored.draft) return { ...(await apply({ dryRun })), uploaded };
    const preview = await apply({ dryRun: true });
    if (preview.changes.length > 0) await approve(preview);
    return { ...(await apply({ basedOn: stored.version })), uploaded };
  } catch (error) {
    if (isRefusal(error, "invalid-task")) return { ...unchanged(error.problem.findings as Finding[]), uploaded };
    throw error;
  }
}
