import type { VNode } from "preact";
import { withQuery } from "../addresses.ts";
import { useVisit } from "../framework/visit.ts";
import { LinkButton } from "./forms.tsx";

/** Under a list that comes a page at a time. The links keep its filters. */
export function Pager({ path, next, more }: { path: string; next: string | null; more: string }): VNode | null {
  const { query } = useVisit();
  if (!query.cursor && !next) return null;
  return (
    <div class="row">
      {query.cursor && (
        <LinkButton href={withQuery(path, { ...query, cursor: undefined })}>Back to the first</LinkButton>
      )}
      {next && <LinkButton href={withQuery(path, { ...query, cursor: next })}>{more}</LinkButton>}
    </div>
  );
}
