import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { openScratchFile } from "@goldrun/backends";
import { getTableName } from "drizzle-orm";
import { expect, test } from "vitest";
import { hashOfBytes } from "../derivations/derivation.ts";
import { bytesOf, type Entry, entryOf, writeArchive } from "./archive.ts";
import { blobName, lostEntry, manifestEntry, readBackup } from "./format.ts";
import { allTables, heldTables, holdings } from "./holdings.ts";
import { backupsToPrune } from "./scheduled-backups.ts";

const manifest = manifestEntry({ version: 1, takenAt: "2030-01-01T00:00:00Z", migration: 1 });
const blob = entryOf(blobName(hashOfBytes("tos")), Buffer.from("tos"));
const archiveOf = (...entries: Entry[]) => bytesOf(writeArchive(entries, new Date(0)));
const whole = await archiveOf(manifest, blob, lostEntry([]));

async function read(bytes: Uint8Array) {
  const file = await openScratchFile({ dataFolder: tmpdir() });
  await file.appendFile(bytes);
  return readBackup(file).finally(() => file.close());
}

test("it is said of every table whether a task's export holds it", () => {
  expect(
    allTables()
      .filter((table) => !holdings.has(table))
      .map(getTableName),
  ).toEqual([]);
});

test("a task's export has no column for a secret or a right", () => {
  const columns = heldTables("a task").flatMap((table) => table.columns.map(({ name }) => name));
  expect(columns).toContain("email");
  expect(columns.filter((name) => /secret|password|token|administrator|may_/.test(name))).toEqual([]);
});

test("a backup is a tar that any system can open", async () => {
  expect([...(await read(whole)).blobs.keys()]).toEqual([hashOfBytes("tos")]);
  expect(execFileSync("tar", ["-xOf", "-", blob.name], { input: whole }).toString()).toBe("tos");
});

test("one that is cut, lengthened or changed anywhere is refused", async () => {
  const spoiled = [Buffer.concat([whole, Buffer.of(0)]), whole.subarray(0, -1), whole.subarray(0, -512)];
  for (let at = 0; at < whole.length; at += 47)
    spoiled.push(whole.subarray(0, at), Buffer.from(whole).fill(7, at, at + 1));
  for (const bytes of spoiled) await expect(read(bytes)).rejects.toMatchObject({ code: "bad-backup" });
});

test.each(["../../etc/passwd", "blobs/../lock", "/blobs/a", "tables/../x/1.json", 'tables/a";--/1.json'])(
  "an entry named %s is refused",
  async (name) => {
    const bytes = await archiveOf(manifest, entryOf(name, Buffer.from("x")), lostEntry([]));
    await expect(read(bytes)).rejects.toThrow("a file that no backup has");
  },
);

test("a newer format asks for an upgrade", async () => {
  const bytes = await archiveOf(entryOf("manifest.json", Buffer.from('{"version":2}')));
  await expect(read(bytes)).rejects.toMatchObject({ code: "newer-backup" });
});

test("pruning keeps the newest, and the last of each month", () => {
  const days = ["03-20", "03-19", "03-18", "02-28", "02-27", "01-05"];
  const backups = days.map((name) => ({ name, takenAt: Date.parse(`2030-${name}`) }));
  expect(backupsToPrune(backups, 2).map(({ name }) => name)).toEqual(["03-18", "02-27"]);
});
