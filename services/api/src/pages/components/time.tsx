import type { VNode } from "preact";
import { useVisit } from "../framework/visit.ts";
import { spellTimeLeft, timeSpeller } from "./time-wording.ts";

const inUtc = timeSpeller("UTC", false);
const exactlyInUtc = timeSpeller("UTC", true);
const anywhereOnEarth = timeSpeller("Etc/GMT+12", false, false);

/** In UTC, which the script turns into the reader's zone. */
export function Time({ at, seconds }: { at: Date; seconds?: boolean }): VNode {
  return (
    <time dateTime={at.toISOString()} data-seconds={seconds ? "" : undefined}>
      {(seconds ? exactlyInUtc : inUtc)(at)}
    </time>
  );
}

/** Counts down from the site's clock, since the reader's may be wrong. */
export function TimeLeft({ until }: { until: Date }): VNode | null {
  const left = +until - +useVisit().now;
  return left > 0 ? <span data-left={left}>{spellTimeLeft(left)}</span> : null;
}

/** A time in the reader's zone and in AoE, with the time left. */
export function Deadline({ at }: { at: Date }): VNode {
  // People know the end of a day as its 23:59, and would take the next day's 00:00 for a day more.
  const endsTheDay = at.toISOString().endsWith("T12:00:00.000Z");
  return (
    <span class="deadline">
      <Time at={at} />{" "}
      <span class="quiet">
        {anywhereOnEarth(endsTheDay ? new Date(+at - 1) : at)} <abbr title="Anywhere on Earth, UTC−12">AoE</abbr>
      </span>{" "}
      <strong>
        <TimeLeft until={at} />
      </strong>
    </span>
  );
}
