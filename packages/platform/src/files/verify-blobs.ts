import { createHash } from "node:crypto";
import { BlobMissing } from "@goldrun/backends";
import { and, asc, eq, gt, sql } from "drizzle-orm";
import { z } from "zod";
import * as access from "../access/rules.ts";
import { sha256 } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import type { Context } from "../context.ts";
import { tasks } from "../tasks/tables.ts";
import { neededBlobs } from "./needed-blobs.ts";
import { files } from "./tables.ts";

const BLOBS_A_CALL = 1000;
const BYTES_A_CALL = 500_000_000;

export type BlobFault = "missing" | "damaged";

const verification = z.object({
  blobs: z.number(),
  bytes: z.number(),
  faults: z.array(z.object({ sha256, fault: z.enum(["missing", "damaged"]), tasks: z.array(z.string()) })),
  nextCursor: sha256.nullable().describe("Null once every blob has been checked."),
});
export type Verification = z.output<typeof verification>;

export async function faultOf({ blobs }: Context, expected: string): Promise<BlobFault | undefined> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of await blobs.open(expected)) hash.update(chunk);
  } catch (error) {
    if (error instanceof BlobMissing) return "missing";
    throw error;
  }
  return hash.digest("hex") === expected ? undefined : "damaged";
}

/** The slugs of the tasks that need a blob. None does if its upload broke off after its row was written. */
async function tasksNeeding({ db }: Context, hash: string): Promise<string[]> {
  const holders = await db
    .selectDistinct({ id: tasks.id, slug: tasks.slug })
    .from(files)
    .innerJoin(tasks, eq(tasks.id, files.taskId))
    .where(eq(files.sha256, hash));
  const slugs: string[] = [];
  for (const { id, slug } of holders) {
    if (await db.$count(tasks, and(eq(tasks.id, id), sql`${hash} in (${neededBlobs(id)})`))) slugs.push(slug);
  }
  return slugs;
}

/** Checks as many blobs as an answer can wait for, in the order of their hashes. */
export async function verifySomeBlobs(context: Context, cursor = ""): Promise<Verification> {
  const page = await context.db
    .selectDistinct({ sha256: files.sha256, size: files.size })
    .from(files)
    .where(gt(files.sha256, cursor))
    .orderBy(asc(files.sha256))
    .limit(BLOBS_A_CALL);
  const found: Verification = { blobs: 0, bytes: 0, faults: [], nextCursor: null };
  for (const blob of page) {
    const fault = await faultOf(context, blob.sha256);
    const needing = fault ? await tasksNeeding(context, blob.sha256) : [];
    // An upload that was under way a moment ago may have been recorded since.
    if (fault && needing.length > 0 && (await faultOf(context, blob.sha256)))
      found.faults.push({ sha256: blob.sha256, fault, tasks: needing });
    found.blobs += 1;
    found.bytes += blob.size;
    if (found.blobs === BLOBS_A_CALL || found.bytes >= BYTES_A_CALL) return { ...found, nextCursor: blob.sha256 };
  }
  return found;
}

export const verifyBlobs = useCase({
  name: "verifyBlobs",
  summary: "Check stored files against their hashes, a page at a time",
  route: "GET /site/verification",
  input: z.object({ cursor: sha256.optional().describe("The `nextCursor` of the page before.") }),
  output: verification,
  access: access.administrator,
  run: ({ context }, { cursor }) => verifySomeBlobs(context, cursor),
});
