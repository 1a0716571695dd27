import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { exchange } from "../client/exchange.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";

const WAIT_SECONDS = 120;
const PARAMETERS = ["phase", "view", "metric", "runs"];

/** A link to a page that is not in the copy has lost its address, and is hidden where it was only a way there. */
const COPY_STYLES = `
a:not([href]) { color: inherit; text-decoration: none; }
:is(header, nav) a:not([href]), a.button:not([href]), footer, .site-header, .next-step { display: none !important; }
`;

/** The site writes every attribute in double quotes, and escapes them in text, so this finds no user's words. */
const ADDRESS = /(<(?:a|link|img)\b[^<>]*?) (href|src)="(\/[^"]*)"/g;

/** Where a page goes in the copy, or nothing if it is not among the task's results. */
function fileNameOf(url: URL, slug: string): string | undefined {
  const [, asset] = /^\/assets\/([\w.-]+)$/.exec(url.pathname) ?? [];
  if (asset) return asset;
  const [, task, rest = "", subtask] =
    /^\/tasks\/([^/]+)(\/leaderboards|\/subtasks\/([^/]+)\/leaderboard)?$/.exec(url.pathname) ?? [];
  // Every order of every table would be thousands of pages.
  if (task !== slug || url.searchParams.has("sort")) return undefined;
  const start = rest === "" ? ["index"] : subtask ? ["leaderboard", subtask] : ["leaderboards"];
  const chosen = PARAMETERS.flatMap((name) => url.searchParams.getAll(name).map((value) => `${name}-${value}`));
  const parts = [...start, ...chosen, url.searchParams.get("format") ?? "html"];
  return parts.map((part) => part.replace(/[^a-z\d_-]/gi, (odd) => `~${odd.charCodeAt(0).toString(16)}`)).join(".");
}

/** With no token and no cookie, so the copy cannot hold anything that is not public. */
async function fetchPublic(url: URL, origin: string): Promise<Buffer> {
  for (const deadline = Date.now() + WAIT_SECONDS * 1000; Date.now() < deadline; await sleep(1000)) {
    const response = await exchange("GET", url, undefined);
    const content = await buffer(response);
    const moved = response.headers.location && new URL(response.headers.location, url);
    if (moved && moved.origin === origin && moved.href !== url.href) return fetchPublic(moved, origin);
    if (response.statusCode !== 200) throw new WrongCall(`${url} answered ${response.statusCode}.`, EXIT.unfinished);
    if (!/<main [^<>]*data-waiting/.test(String(content))) return content;
  }
  throw new WrongCall(`The intervals of ${url} are still being worked out. Try again later.`, EXIT.unfinished);
}

/** A task's page and leaderboards as a visitor sees them, by file name. They need no server and no script. */
export async function staticPages(origin: string, slug: string): Promise<Map<string, Uint8Array | string>> {
  const wanted = new Map([["index.html", new URL(`/tasks/${slug}`, origin)]]);
  const copied = new Map<string, Uint8Array | string>();
  function relink(whole: string, tag: string, attribute: string, address: string): string {
    const url = new URL(address.replaceAll("&amp;", "&"), origin);
    if (url.origin !== origin) return whole;
    const name = fileNameOf(url, slug);
    if (name && !wanted.has(name)) wanted.set(name, url);
    return name ? `${tag} ${attribute}="${name}${url.hash}"` : tag;
  }
  for (const [name, url] of wanted) {
    const content = await fetchPublic(url, origin);
    const kind = posix.extname(name);
    if (kind === ".html")
      copied.set(
        name,
        String(content)
          .replace(/<script [^<>]*><\/script>/g, "")
          .replace(ADDRESS, relink),
      );
    else copied.set(name, kind === ".css" ? content + COPY_STYLES : content);
  }
  return copied;
}
