import { execSync } from "node:child_process";
import { chmod, copyFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { markedDocumentStyles } from "../packages/analysis/src/report/styles.ts";
import { emptyDatabase } from "./empty-database.ts";
import { bundledLicences } from "./licences.ts";

/** Each becomes `dist/<name>.js`. Code that starts a thread or a process finds its file there. */
const entryPoints: Record<string, string> = {
  commands: "packages/cli/src/main.ts",
  scoring: "packages/scoring/src/library.ts",
  sandbox: "services/worker/src/sandbox-process.ts",
  "sandbox-watchdog": "services/worker/src/sandbox-watchdog.ts",
  "database-thread": "packages/backends/src/embedded/thread.ts",
};

await rm("dist", { recursive: true, force: true });
const server = await build({
  metafile: true,
  entryPoints,
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  // Split, so that the offline commands load none of the server.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(manifest.dependencies),
  // Bundled CommonJS libraries still `require` Node's own modules.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
  logLevel: "warning",
});
// The command itself, which only chooses between `commands.js` and the quick start of `score` and `validate`.
const forNode = { bundle: true, platform: "node", target: "node20", logLevel: "warning" } as const;
await build({
  ...forNode,
  entryPoints: ["packages/cli/src/start/bin.ts"],
  outfile: manifest.bin.goldrun,
  format: "esm",
});
await build({
  ...forNode,
  entryPoints: ["packages/cli/src/start/scorer.ts"],
  outfile: "dist/scorer.cjs",
  format: "cjs",
});
execSync("tsx scripts/scorer-bytecode.ts", { stdio: ["ignore", "ignore", "inherit"] });
// What browsers load.
const browser = await build({
  metafile: true,
  entryPoints: ["services/api/browser/site.ts", "services/api/styles/site.css", "services/api/styles/icon.svg"],
  outdir: "dist/assets",
  entryNames: "[name]",
  loader: { ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  footer: { css: markedDocumentStyles },
  logLevel: "warning",
});
await writeFile("dist/THIRD-PARTY-LICENSES.txt", bundledLicences([server.metafile, browser.metafile]));
await chmod(manifest.bin.goldrun, 0o755);
await copyFile(await emptyDatabase(), "dist/empty-database.tgz");
// The types of `goldrun/scoring`.
execSync("tsc --project tsconfig.library.json", { stdio: "inherit" });
