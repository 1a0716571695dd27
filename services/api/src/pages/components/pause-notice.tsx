import type { VNode } from "preact";
import { useVisit } from "../framework/visit.ts";
import { Notice } from "./blocks.tsx";
import { ActionButton } from "./forms.tsx";

/** On every page of a restored site, and on those of an imported task, until the administrator resumes. */
export function PauseNotice(): VNode | null {
  const { pause, actor, params, request } = useVisit();
  const administering = actor?.administrator && request.routeOptions.url === "/admin";
  const tasks = pause?.tasks.filter((slug) => administering || slug === params.task) ?? [];
  if (!pause?.site && tasks.length === 0) return null;
  return (
    <Notice tone="warning" role="status">
      <p>
        {pause?.site
          ? "This site was restored from a backup, and is paused. Until its administrator resumes it, it sends no mail and releases nothing on schedule. If a run that you sent is missing, upload it again and tell the organizers."
          : `Imported from another site, and paused: ${tasks.join(", ")}. Nothing is released on schedule until the administrator resumes it.`}
      </p>
      {administering && (
        <>
          <p>Have the organizers check their dates first: on resuming, whatever is due is released at once.</p>
          <ActionButton action="/admin/resume">Resume the site</ActionButton>
        </>
      )}
    </Notice>
  );
}
