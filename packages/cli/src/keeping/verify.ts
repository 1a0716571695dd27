import { type Verification, verifySomeBlobs } from "@goldrun/platform";
import { connect, route } from "../client/site-client.ts";
import { show } from "../show.ts";
import { EXIT } from "../wrong-call.ts";
import { namesStorage, type SiteFlags, withStorage } from "./storage.ts";

type Totals = Omit<Verification, "nextCursor">;

async function everyPage(verifyFrom: (cursor?: string) => Promise<Verification>): Promise<Totals> {
  const totals: Totals = { blobs: 0, bytes: 0, faults: [] };
  let cursor: string | undefined;
  do {
    const page = await verifyFrom(cursor);
    totals.blobs += page.blobs;
    totals.bytes += page.bytes;
    totals.faults.push(...page.faults);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return totals;
}

export async function verify(flags: SiteFlags): Promise<void> {
  const totals = namesStorage(flags)
    ? await withStorage(flags, (context) => everyPage((cursor) => verifySomeBlobs(context, cursor)))
    : await everyPage((cursor) => connect().get(route("/site/verification", { cursor })));
  const faults = {
    caption: `Checked ${totals.blobs} files, ${(totals.bytes / 1e6).toFixed(1)} MB`,
    columns: ["file", "fault", "needed by"].map((header) => ({ header })),
    rows: totals.faults.map(({ sha256, fault, tasks }) => ({ cells: [sha256, fault, tasks.join(", ")] })),
    empty: "Each is there, and has its hash.",
  };
  show(flags, totals, [faults]);
  if (totals.faults.length > 0) process.exitCode = EXIT.refused;
}
