import type { VNode } from "preact";
import { useVisit } from "../framework/visit.ts";
import { Notice } from "./blocks.tsx";
import { Worded } from "./worded.tsx";

/** What the form before this page left to say, or why this one was refused. */
export function Messages(): VNode {
  const visit = useVisit();
  const { refused } = visit;
  const message = visit.takeMessage();
  const elsewhere = refused?.errors.filter(({ field }) => !refused.placed.has(field)) ?? [];
  return (
    <>
      {message && (
        <Notice tone={message.tone} role="status">
          {message.text}
        </Notice>
      )}
      {refused && (
        <Notice tone="danger" role="alert">
          {refused.errors.length === 0 && (
            <p>
              <Worded text={refused.message} />
            </p>
          )}
          {refused.placed.size > 0 && (
            <p>That did not go through. See the marked {refused.placed.size > 1 ? "fields" : "field"}.</p>
          )}
          {elsewhere.map(({ field, message }) => (
            <p>
              {field}: <Worded text={message} />
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}
