import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openBackends, openScratchFile, readSettings } from "@goldrun/backends";
import { Refusal, readBackup } from "@goldrun/platform";
import { bytesOf, entryOf, readArchive, writeArchive } from "../../../packages/platform/src/backups/archive.ts";
import { withStagedRows } from "../../../packages/platform/src/backups/staging.ts";
import type { Mutator } from "../mutator.ts";

const FIXTURES = "test/backups/fixtures";
const SEAL_BYTES = 512;

const settings = readSettings({ GOLDRUN_DATA: mkdtempSync(join(tmpdir(), "goldrun-fuzz-")) });
process.on("exit", () => rmSync(settings.dataFolder, { recursive: true, force: true }));
const { transaction } = await openBackends(settings);

async function withFile<Result>(
  bytes: Uint8Array,
  use: (file: Parameters<typeof readBackup>[0]) => Promise<Result>,
): Promise<Result> {
  const file = await openScratchFile(settings);
  await file.appendFile(bytes);
  return use(file).finally(() => file.close());
}

const whole = readFileSync(join(FIXTURES, readdirSync(FIXTURES).at(-1) ?? "", "site.tar"));
const entries = await withFile(whole, async (file) =>
  Promise.all((await readArchive(file)).map(async ({ name, chunks }) => ({ name, bytes: await bytesOf(chunks()) }))),
);

/** With a right checksum, or the reader would look no further. */
function withChangedTar(mutator: Mutator): Buffer {
  const tar = mutator.mutate(whole.subarray(0, -SEAL_BYTES));
  const hash = createHash("sha256").update(tar).digest("hex");
  return Buffer.concat([tar, Buffer.from(String(whole.subarray(-SEAL_BYTES)).replace(/[0-9a-f]{64}/, hash))]);
}

function withChangedEntry(mutator: Mutator): Promise<Buffer> {
  const victim = mutator.pick(entries);
  const changed = entries.flatMap((entry) => {
    if (entry !== victim) return entry;
    const renamed = { ...entry, name: String(mutator.mutate(entry.name)).slice(0, 90) };
    const rewritten = { ...entry, bytes: mutator.mutate(entry.bytes) };
    return mutator.pick([[], [entry, entry], [renamed], ...Array(9).fill([rewritten])]);
  });
  return bytesOf(
    writeArchive(
      changed.map(({ name, bytes }) => entryOf(name, bytes)),
      new Date(0),
    ),
  );
}

/** A changed backup is refused, or its rows load. Nothing else may be thrown. */
export default async function fuzzBackup(mutator: Mutator): Promise<void> {
  const bytes = mutator.below(2) ? withChangedTar(mutator) : await withChangedEntry(mutator);
  await withFile(bytes, async (file) => {
    const backup = await readBackup(file);
    for (const batch of backup.batches) await batch.read();
    // Making the tables takes far longer than all the rest.
    if (mutator.below(4) === 0) await transaction((tx) => withStagedRows(tx, backup, async () => {}));
  }).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
}
