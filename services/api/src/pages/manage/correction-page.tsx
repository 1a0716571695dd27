import { useCases } from "@goldrun/platform";
import { Confirm, Empty, Section } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { ReplaceFile, replaceFile } from "../setup/replace-file.tsx";
import { readSetup } from "../setup/setup-layout.tsx";
import { boardAt, boardTitle, isExternal } from "../tasks/boards.ts";
import type { TaskView } from "../views.ts";
import { ManageLayout, managing } from "./manage-layout.tsx";
import { hasPassed } from "./phase-wording.ts";
import { type Staged, StagedBoard } from "./staged-board.tsx";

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
