import { metricColumn, metricsIn, metricTitle, shownMetrics, spellScore } from "@goldrun/analysis";
import type { Table } from "@goldrun/analysis/tables";
import { metricOf } from "@goldrun/scoring";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  ActionButton,
  Card,
  counted,
  Facts,
  Figures,
  inBytes,
  LinkButton,
  Notice,
  Section,
  TableView,
  Time,
  Unseen,
} from "../components/index.ts";
import type { BoardView } from "../tasks/boards.ts";
import type { RunView, View } from "../views.ts";

export function Verdict({ run, board: { phase, subtask } }: { run: RunView; board: BoardView }): VNode {
  const warnings = run.problems.length > 0 ? `, with ${counted(run.problems.length, "warning")}` : "";
  const unscored = !subtask.format
    ? "The organizers score it with their own script."
    : phase.scores === "blind" && (phase.stage === "open" || phase.stage === "closed")
      ? "Its score stays hidden until the results are published."
      : "Its score will be shown once the organizers have brought the board up to date.";
  const [tone, title, text] = (
    {
      queued: [
        "info",
        "Received, and being scored",
        "The run is safe, and its time stands. The verdict will appear here.",
      ],
      accepted: ["success", `Accepted${warnings}`, run.result ? "" : unscored],
      rejected: [
        "danger",
        "Rejected",
        `It used no slot${run.replaces ? ", and the run that it was to replace stands" : ""}.`,
      ],
      failed: [
        "warning",
        "The site failed to score this run",
        "That is no fault of the file. Its slot and its time are kept, the organizers are told, and it will be tried again.",
      ],
      withdrawn: ["info", "Withdrawn", "It holds no slot, and is not ranked."],
    } as const
  )[run.status];
  return (
    <Notice tone={tone} title={title} role="status">
      {text}
      {run.failure && <p class="mono">{run.failure}</p>}
    </Notice>
  );
}

function breakdown(caption: string, header: string, parts: Record<string, Record<string, number>>): Table {
  const metrics = metricsIn(Object.values(parts));
  return {
    caption,
    columns: [{ header, namesRow: true }, ...metrics.map(metricColumn)],
    rows: Object.entries(parts).map(([name, values]) => ({
      cells: [name, ...metrics.map((metric) => values[metric] ?? null)],
    })),
  };
}

export function Result({
  result,
  board,
  errors,
}: {
  result: NonNullable<RunView["result"]>;
  board: BoardView;
  errors?: string;
}): VNode {
  const { primary, metrics, labels, slices } = result;
  const headline = shownMetrics(board.subtask.score, primary, [metrics]).filter(
    (name) => !Number.isNaN(metricOf(result, name)),
  );
  const others = Object.keys(metrics).filter((name) => !headline.includes(name));
  return (
    <Section
      title="Score"
      actions={
        <>
          {errors && (
            <LinkButton small href={errors}>
              Where it went wrong
            </LinkButton>
          )}
          {board.scoresVisible && (
            <LinkButton small href={to.leaderboard(board.place)}>
              Leaderboard
            </LinkButton>
          )}
        </>
      }
    >
      <Figures figures={headline.map((name) => [metricTitle(name), spellScore(metricOf(result, name), name)])} />
      {others.length > 0 && (
        <p class="quiet">
          {others.map((name) => `${metricTitle(name)} ${spellScore(metricOf(result, name), name)}`).join(" · ")}
        </p>
      )}
      {Object.keys(labels).length > 1 && <TableView hideCaption table={breakdown("By label", "Label", labels)} />}
      {Object.keys(slices).length > 0 && <TableView hideCaption table={breakdown("By slice", "Slice", slices)} />}
    </Section>
  );
}

export function Parts({ run, parts, sent }: { run: RunView; sent: RunView[] } & View<"listRunParts">): VNode {
  return (
    <Card title={`This zip holds ${counted(parts.length, "run")}`}>
      <Notice tone="warning" title="The zip itself is not scored, and used no slot">
        Upload the runs that you want scored. Each takes a slot, and is timed when you press its button.
      </Notice>
      <ul class="slots spent">
        {parts.map(({ part, path, fileName, files }) => (
          <li>
            <div class="row spread">
              <span class="slot-run">
                {path} {files > 1 && <span class="quiet">({counted(files, "file")})</span>}
              </span>
              {sent.some((later) => later.fileName === fileName) &&
                parts.filter((other) => other.fileName === fileName).length === 1 && (
                  <span class="quiet">A run with this file name is in a slot</span>
                )}
              <ActionButton action={to.run(run.id, `/parts/${part}`)} small>
                Upload<Unseen>{path}</Unseen> as a run
              </ActionButton>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

const TIMINGS = {
  "on-time": "On time",
  late: "Late: after the phase closed",
  "after-gold": "After the answers were shown",
};

export function Receipt({ run }: { run: RunView }): VNode {
  return (
    <Card title="Receipt">
      <Facts
        facts={[
          ["Received", <Time at={run.receivedAt} seconds />],
          ["Timing", run.kind === "run" && TIMINGS[run.timing]],
          ["Team", run.team],
          [
            "File",
            <>
              <a href={to.download(`/runs/${run.id}/file`)}>{run.fileName}</a>{" "}
              <span class="quiet">{inBytes(run.size)}</span>
            </>,
          ],
          ["SHA-256", <code>{run.sha256}</code>],
          ["Run id", <code>{run.id}</code>],
          ["Sent to replace", run.replaces && <a href={to.run(run.replaces)}>An earlier run</a>],
          ...Object.entries(run.answers),
        ]}
      />
    </Card>
  );
}
