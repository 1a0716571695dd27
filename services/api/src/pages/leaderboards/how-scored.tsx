import type { VNode } from "preact";
import { Facts, Section, Time } from "../components/index.ts";
import { COUNTS } from "../tasks/schedule.tsx";
import type { Leaderboard } from "./board-tables.ts";

export function HowScored({ leaderboard, address }: { leaderboard: Leaderboard; address: string }): VNode {
  const { scoring, counts, official, publishedAt, corrections } = leaderboard;
  const as = typeof scoring.as === "string" ? scoring.as : JSON.stringify(scoring.as);
  return (
    <Section title="How it was scored">
      <Facts
        facts={[
          [
            "Scored with",
            as === "external" ? (
              "The organizers' own script"
            ) : (
              <>
                <code>{as}</code>, by scorer {scoring.scorer}
              </>
            ),
          ],
          [
            "Reference",
            <>
              <code>{scoring.reference}</code>{" "}
              <span class="quiet">The hash of the gold and of all else that a score depends on.</span>
            </>,
          ],
          [
            "Ranks",
            `A team is ranked by ${COUNTS[counts]}. Ties share a rank, and baselines have none. ${official ? "Only runs that came on time are official." : "This board is unofficial: it ranks every run, whenever it came."}`,
          ],
          ["Published", publishedAt ? <Time at={publishedAt} /> : "Not yet: these results may change."],
          ...corrections.map((at): [string, VNode] => ["Corrected", <Time at={at} />]),
          ["To cite this view", <code>{address}</code>],
        ]}
      />
    </Section>
  );
}
