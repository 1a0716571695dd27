import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { type Visit, VisitContext } from "./visit.ts";

export function render(visit: Visit, content: VNode): string {
  const draw = (): string => renderToString(<VisitContext.Provider value={visit}>{content}</VisitContext.Provider>);
  // The top of the page names the errors that no field shows, and those are known only once it has been drawn.
  if (visit.refused) draw();
  return `<!doctype html>${draw()}`;
}
