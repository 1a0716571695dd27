import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { WrongCall } from "../wrong-call.ts";

export interface SavedSites {
  /** The site of the last login. */
  current?: string;
  /** By origin, which is what keeps a token from any other site. */
  tokens: Record<string, string>;
}

export function savedSitesPath(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "goldrun", "sites.json");
}

export function readSavedSites(): SavedSites {
  const path = savedSitesPath();
  if (!existsSync(path)) return { tokens: {} };
  try {
    const { current, tokens } = JSON.parse(readFileSync(path, "utf8"));
    return { current, tokens: { ...tokens } };
  } catch {
    // The parser's message would quote the file, tokens and all.
    throw new WrongCall(`Cannot read ${path}. Remove it, and run \`goldrun login\` again.`);
  }
}

/** A new file takes the old one's place, so that a token is never in one that others can read. */
export function writeSavedSites(sites: SavedSites): void {
  const path = savedSitesPath();
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${JSON.stringify(sites, null, 2)}\n`, { mode: 0o600, flag: "wx" });
    renameSync(draft, path);
  } catch (error) {
    throw new WrongCall(`Cannot write ${path}: ${(error as Error).message}`);
  }
}

export const isLoopback = (host: string): boolean => /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/.test(host);

/** A site has no path of its own, so the address of any of its pages will do. */
export function originOf(address: string, from: string): string {
  const typed = address.trim();
  const scheme = typed.includes("://")
    ? ""
    : isLoopback(typed.replace(/(?::\d+)?(?:\/.*)?$/, ""))
      ? "http://"
      : "https://";
  const url = URL.canParse(scheme + typed) ? new URL(scheme + typed) : undefined;
  if (url && ["http:", "https:"].includes(url.protocol) && !url.username && !url.password) return url.origin;
  throw new WrongCall(`${from} must be a site's address, such as https://tasks.example.org.`);
}

export function checkedToken(token: string, from: string): string {
  if (/^[!-~]+$/.test(token.trim())) return token.trim();
  throw new WrongCall(`${from} is not a token. Give the token alone, on one line.`);
}

/** Which site a command talks to, and with which token. */
export function chosenSite(): { origin: string; token?: string } {
  const { GOLDRUN_URL: url, GOLDRUN_TOKEN: token } = process.env;
  if (token && !url) throw new WrongCall("Set GOLDRUN_URL too, to the site that issued GOLDRUN_TOKEN.");
  const named = url && originOf(url, "GOLDRUN_URL");
  if (named && token) return { origin: named, token: checkedToken(token, "GOLDRUN_TOKEN") };
  const { current, tokens } = readSavedSites();
  const origin = named || current;
  if (!origin) throw new WrongCall("Which site? Run `goldrun login URL`, or set GOLDRUN_URL to its address.");
  return { origin, token: tokens[origin] };
}
