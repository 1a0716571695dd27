import { useCases } from "@goldrun/platform";
import type { VNode } from "preact";
import { to } from "../addresses.ts";
import {
  ActionButton,
  Confirm,
  counted,
  Empty,
  fitted,
  Notice,
  type PageTable,
  Section,
  TableView,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { ReplaceFile, replaceFile } from "../setup/replace-file.tsx";
import { readSetup } from "../setup/setup-layout.tsx";
import { boardAt, boardTitle, isExternal } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import { ManageLayout, managing } from "./manage-layout.tsx";
import { hasPassed } from "./phase-wording.ts";

type Staged = View<"getCorrection">["boards"][number];
type Run = Staged["runs"][number];

const moves = ({ before, after }: Run): boolean => before?.rank !== after?.rank || before?.teamRank !== after?.teamRank;

function movement({ before, after }: Run, settled: boolean): string {
  if (!after) return settled ? "Leaves the leaderboard" : "Not scored yet";
  if (!before) return "Joins the leaderboard";
  const places = (before.rank ?? 0) - (after.rank ?? 0);
  return !settled || places === 0 ? "" : `${places > 0 ? "▲ up" : "▼ down"} ${Math.abs(places)}`;
}

function ranksTable(title: string, { runs, waiting, failed }: Staged): PageTable {
  const settled = waiting + failed === 0;
  const pair = (group: string, format: "score" | "integer"): PageTable["columns"] =>
    ["Now", "After"].map((header) => ({ group, header, format }));
  return {
    caption: `Ranks on ${title}`,
    columns: [
      { header: "Team" },
      { header: "Run", namesRow: true },
      ...pair("Score", "score"),
      ...pair("Rank", "integer"),
      ...pair("Team's rank", "integer"),
      { header: "Moves" },
    ],
    rows: runs.map((run) => ({
      mark: run.team === null ? "baseline" : settled && moves(run) ? "own" : undefined,
      cells: [
        fitted(run.team ?? "Baseline"),
        fitted({ value: run.name, href: to.run(run.runId) }),
        ...(["score", "rank", "teamRank"] as const).flatMap((key) => [
          run.before?.[key] ?? null,
          (settled || key === "score" ? run.after?.[key] : null) ?? null,
        ]),
        movement(run, settled),
      ],
    })),
    empty: "No run is on this leaderboard.",
  };
}

function StagedBoard({ task, board }: { task: TaskView; board: Staged }): VNode {
  const { waiting, failed, runs, changesScores } = board;
  const title = boardTitle(task, board);
  const external = isExternal(task, board.subtask);
  const moving = runs.filter(moves).length;
  return (
    <Section title={title}>
      {failed > 0 && (
        <Notice tone="danger" title={`${counted(failed, "run")} could not be scored again`}>
          <p>
            The correction waits for every run. One that has{" "}
            <a href={to.manage(task.slug, "/runs?status=failed")}>failed altogether</a> can also be rejected.
          </p>
          <ActionButton action={to.manage(task.slug, "/correction/retry")} small>
            Try again
          </ActionButton>
        </Notice>
      )}
      {waiting > 0 && (
        <Notice title={`${counted(waiting, "run is", "runs are")} still to be scored again`}>
          {external && (
            <p>
              Score them with your script: <code>goldrun task score</code>.
            </p>
          )}
        </Notice>
      )}
      {waiting + failed === 0 && (
        <p>
          {moving > 0
            ? `${counted(moving, "run")} would change rank.`
            : changesScores
              ? "Scores would change, and no rank would."
              : "No score would change."}
        </p>
      )}
      <TableView table={ranksTable(title, board)} hideCaption />
    </Section>
  );
}

function whoWillSee(task: TaskView, board: Staged): string {
  const { phase, scoresPublic } = boardAt(task, board);
  const gold = hasPassed(phase, "releasesGold") ? " Admitted teams can download the new gold." : "";
  if (scoresPublic) {
    return `anyone sees the new scores and ranks${board.changesScores ? ", with a note that they were corrected, and when" : ""}.${gold}`;
  }
  return phase.scores === "own"
    ? "each team sees its own new scores."
    : "only organizers see the new scores, until you publish.";
}

export const correctionPage = page({
  path: "/tasks/:task/manage/correction",
  guard: useCases.getCorrection,
  async show(visit) {
    const { boards, discardable } = await visit.call(useCases.getCorrection, {});
    const { source, task } = await readSetup(visit);
    const golds = [...new Set(Object.values(source.document.phases).flatMap(({ gold }) => Object.values(gold)))];
    const lead = "New gold changes no score until you have seen which ranks would move, and applied it.";
    return (
      <ManageLayout
        task={task}
        part="correction"
        title="Correction"
        lead={lead}
        waiting={boards.some(({ waiting, subtask }) => waiting > 0 && !isExternal(task, subtask))}
      >
        {boards.length === 0 ? (
          <>
            <Empty title="Nothing is staged">
              A change to the gold, texts or scoring of a board that has runs appears here.
            </Empty>
            {golds.length > 0 && (
              <Section title="Correct the gold">
                <ReplaceFile source={source} paths={golds} action="/correction/gold" />
              </Section>
            )}
          </>
        ) : (
          <div class="row">
            {boards.every(({ waiting, failed }) => waiting + failed === 0) && (
              <Confirm
                action={managing(visit, "/correction/apply")}
                values={{ basedOn: source.version }}
                label="Apply the correction"
                confirm="Apply it now"
              >
                <p>Only another correction can undo this. No run's status or timing changes.</p>
                <ul>
                  {boards.map((board) => (
                    <li>
                      On {boardTitle(task, board)}, {whoWillSee(task, board)}
                    </li>
                  ))}
                </ul>
              </Confirm>
            )}
            {discardable && (
              <Confirm action={managing(visit, "/correction/discard")} label="Discard it" confirm="Discard it now">
                <p>These boards' files and scoring go back to what they were. No team sees any change.</p>
              </Confirm>
            )}
          </div>
        )}
        {boards.map((board) => (
          <StagedBoard task={task} board={board} />
        ))}
      </ManageLayout>
    );
  },
});

const correctionForm = (
  action: string,
  useCase: typeof useCases.applyCorrection | typeof useCases.discardCorrection | typeof useCases.retryCorrection,
  done: string,
) =>
  form({
    path: `${correctionPage.path}/${action}`,
    guard: useCase,
    from: correctionPage,
    async submit(visit) {
      await visit.call(useCase as typeof useCases.applyCorrection, visit.fields);
      return redirect(managing(visit, "/correction"), done);
    },
  });

export const applyCorrectionForm = correctionForm("apply", useCases.applyCorrection, "The correction is applied.");
export const discardCorrectionForm = correctionForm(
  "discard",
  useCases.discardCorrection,
  "The correction is discarded.",
);
export const retryCorrectionForm = correctionForm(
  "retry",
  useCases.retryCorrection,
  "Those runs will be scored again.",
);

export const goldCorrectionForm = form({
  path: `${correctionPage.path}/gold`,
  guard: useCases.applyTask,
  from: correctionPage,
  severalFiles: true,
  submit: (visit) => replaceFile(visit, "/correction"),
});
