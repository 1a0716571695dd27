import { parseHTML } from "linkedom";
import type { PageClient } from "./page-client.ts";

/** Each of a family of addresses, such as the runs' pages or a table's orders, is tried this many times. */
const OF_A_KIND = 4;

const kindOf = ({ pathname, searchParams }: URL) =>
  `${pathname.replace(/[0-9a-f-]{36}/g, ":id")}?${[...searchParams.keys()].sort()}`;

export interface Crawled {
  path: string;
  /** The page that linked to it. */
  from: string;
  status: number;
  /** Only where it is a page. */
  document?: ReturnType<typeof parseHTML>["document"];
}

/** Follows every link, redirect and asset from `starts`, while its path begins with `within`. */
export async function crawl(client: PageClient, starts = ["/"], within = "/"): Promise<Crawled[]> {
  const found: Crawled[] = [];
  const queue = new Map(starts.map((path) => [path, "the start"]));
  const tried = new Map<string, number>();
  for (const [path, from] of queue) {
    const { status, headers, location, html } = await client.get(path);
    const document = headers.get("content-type")?.startsWith("text/html") ? parseHTML(html).document : undefined;
    found.push({ path, from, status, document });
    const linking = [...(document?.querySelectorAll("[href], [src]") ?? [])];
    for (const link of [location, ...linking.map((each) => each.getAttribute("href") ?? each.getAttribute("src"))]) {
      const url = new URL(link ?? path, client.url + path);
      const [next, kind] = [url.pathname + url.search, kindOf(url)];
      if (!url.href.startsWith(client.url + within) || queue.has(next) || (tried.get(kind) ?? 0) >= OF_A_KIND) continue;
      tried.set(kind, (tried.get(kind) ?? 0) + 1);
      queue.set(next, path);
    }
  }
  return found;
}
