import { payloadAt } from "../client/payload.ts";
import { connect, route } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { saveBackup, showOutcome, withBackup } from "./backup-file.ts";

type Flags = { json?: boolean };

export async function exportTask(slug: string, flags: Flags & { out?: string }): Promise<void> {
  const out = flags.out ?? `${encodeURIComponent(slug)}.tar`;
  const saved = await connect().download(
    route("/tasks", slug, "export"),
    (content) => saveBackup(out, content),
    "POST",
  );
  showOutcome(flags, saved, [
    `Saved ${slug}, with ${saved.blobs} files, to ${out}. It holds the gold: keep it private.`,
  ]);
}

export async function importTask(path: string, flags: Flags & { matchAccounts?: boolean }): Promise<void> {
  // A bad file is refused before it is sent.
  await withBackup(path, () => {});
  const address = route("/site/imports", { matchAccounts: flags.matchAccounts ? "true" : undefined });
  const imported = await connect().upload<View<"importTask">>(address, await payloadAt(path));
  showOutcome(flags, imported, [
    `Imported ${imported.slug}. People who are new here need a password link before they can sign in.`,
    "The task is paused: it releases nothing on schedule. Check its dates, and run `goldrun resume`.",
  ]);
}
