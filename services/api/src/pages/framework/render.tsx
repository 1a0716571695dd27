import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { type Visit, VisitContext } from "./visit.ts";

export async function render(visit: Visit, content: VNode): Promise<string> {
  // Asked only here, so that a kept page costs no query for it, and an error's page needs no database.
  if (visit.reply.statusCode < 400) visit.pause = await visit.call(useCases.getPause, {});
  const draw = (): string => renderToString(<VisitContext.Provider value={visit}>{content}</VisitContext.Provider>);
  // The top of the page names the errors that no field shows, and those are known only once it has been drawn.
  if (visit.refused) draw();
  return `<!doctype html>${draw()}`;
}
