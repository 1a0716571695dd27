import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

function noticeOf(folder: string): string {
  const { name, version, license, author, homepage } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(?:licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, and states no licence.`);
  const otherwise = `Its package has no licence file. By ${author?.name ?? author ?? "its authors"}. ${homepage ?? ""}`;
  return [`${name} ${version}${license ? ` (${license})` : ""}`, texts.join("\n\n") || otherwise.trim()].join("\n\n");
}

/** The licence of each library that has code in these bundles. */
export function bundledLicences(bundles: Metafile[]): string {
  const inputs = bundles.flatMap(({ outputs }) => Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return `${["The files in this folder include the libraries below.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
