import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import manifest from "../package.json" with { type: "json" };

const CACHE = "node_modules/.cache/goldrun";

async function initialise(): Promise<Uint8Array> {
  const { PGlite } = await import("@electric-sql/pglite");
  const database = await PGlite.create({ initDbStartParams: ["--wal-segsize=4"] });
  // A site makes no other database, and the templates are two thirds of the files to unpack and sync.
  for (const template of ["template0", "template1"]) {
    await database.exec(`alter database ${template} is_template false`);
    await database.exec(`drop database ${template}`);
  }
  const archive = await database.dumpDataDir("gzip");
  await database.close();
  return new Uint8Array(await archive.arrayBuffer());
}

/** The path of an archive of a new PGlite database. Running `initdb` here spares each new site some seconds. */
export async function emptyDatabase(): Promise<string> {
  const recipe = createHash("sha256").update(await readFile(new URL(import.meta.url)));
  const path = `${CACHE}/${recipe.update(manifest.dependencies["@electric-sql/pglite"]).digest("hex")}.tgz`;
  if (!existsSync(path)) {
    const unfinished = `${CACHE}/${randomUUID()}`;
    await mkdir(CACHE, { recursive: true });
    await writeFile(unfinished, await initialise());
    await rename(unfinished, path);
  }
  return path;
}
