import type { VNode } from "preact";
import type { RunView } from "../views.ts";
import { StatusBadge } from "./badges.tsx";
import { counted } from "./wording.ts";

type Problem = RunView["problems"][number];
type Place = NonNullable<Problem["places"]>[number];

function PlaceView({ file, line, excerpt, found }: Place): VNode {
  return (
    <li>
      <span class="quiet">{line ? `${file}, line ${line}` : file}</span>
      {excerpt && <samp>{excerpt}</samp>}
      {found !== undefined && (
        <span>
          At these offsets the document has <mark>{found}</mark>
        </span>
      )}
    </li>
  );
}

function ProblemView({ severity, message, file, line, count = 1, places = [] }: Problem): VNode {
  const shown = places.length > 0 ? places : file ? [{ file, line }] : [];
  return (
    <li>
      <p>
        <StatusBadge of={severity} /> {message}
      </p>
      {shown.length > 0 && <ul class="places">{shown.map(PlaceView)}</ul>}
      {shown.length > 0 && count > shown.length && (
        <p class="quiet">And {counted(count - shown.length, "more place")}.</p>
      )}
    </li>
  );
}

/** A file's problems, each with its lines. */
export function Problems({ problems }: { problems: Problem[] }): VNode {
  return <ul class="problems">{problems.map(ProblemView)}</ul>;
}
