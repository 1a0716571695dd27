import { LRUCache } from "lru-cache";
import type { VNode } from "preact";
import { render } from "./render.tsx";
import type { Visit } from "./visit.ts";

const rendered = new LRUCache<string, { source: object; bytes: Buffer }>({
  maxSize: 32_000_000,
  sizeCalculation: ({ bytes }) => bytes.length,
});

const keyOf = (visit: Visit): string | undefined =>
  visit.actor || visit.hasMessage ? undefined : visit.origin + visit.request.url;

/** This address's page as it was last drawn for a visitor, if that was from the same `source`. */
export function recallPage(visit: Visit, source: object): Buffer | undefined {
  const known = rendered.get(keyOf(visit) ?? "");
  return known?.source === source ? known.bytes : undefined;
}

/** For a page with no form, of which nothing changes until its use case gives a new `source`. */
export async function keepPage(visit: Visit, source: object, content: VNode): Promise<VNode | Buffer> {
  const key = keyOf(visit);
  if (!key) return content;
  const bytes = Buffer.from(await render(visit, content));
  // The notice of a pause ends without a new source.
  if (!visit.pause?.site && !visit.pause?.tasks.includes(visit.params.task ?? "")) rendered.set(key, { source, bytes });
  return bytes;
}
