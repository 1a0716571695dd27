import { useCases } from "@goldrun/platform";
import { Button, Empty, Field, FileField, Form, Questions, Select } from "../components/index.ts";
import { form, page } from "../framework/page.ts";
import { showUploaded, VERDICT_SECONDS } from "../runs/after-upload.ts";
import { takesRuns } from "../tasks/boards.ts";
import type { PhaseView } from "../views.ts";
import { BoardChoice, chosenBoard } from "./board-choice.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

export const teamUploadPage = page({
  path: "/tasks/:task/manage/upload",
  guard: useCases.getOverview,
  async show(visit) {
    const { teams, extensions } = await visit.call(useCases.getOverview, {});
    const task = await readTask(visit);
    const options = teams.flatMap(({ id, name, status }) => (status === "admitted" ? { value: id, label: name } : []));
    const isExtended = ({ name, stage }: PhaseView): boolean =>
      stage === "closed" && extensions.some(({ phase, closes }) => phase === name && closes > visit.now);
    const taking = task.phases.filter((phase) => takesRuns(phase) || isExtended(phase));
    const lead = (
      <>
        The run takes one of the team's slots, and is timed as if they sent it now. For a file that reached you in time,
        give the team <a href={managing(visit, "/phases#extensions")}>an extension</a> first.
      </>
    );
    return (
      <ManageLayout task={task} part="runs" title="Upload for a team" lead={lead}>
        {options.length === 0 || taking.length === 0 ? (
          <Empty title={taking.length === 0 ? "No phase takes runs now" : "No team has been admitted yet"} />
        ) : (
          <Form action={managing(visit, "/upload")} upload>
            <Select name="team" label="Team" options={options} blank="Choose one" />
            <BoardChoice task={task} phases={taking} />
            <Field name="name" label="Name" hint="By default the file's name." optional maxLength={100} />
            <Questions questions={task.runQuestions} />
            <FileField label="The run's file" />
            <Button>Upload</Button>
          </Form>
        )}
      </ManageLayout>
    );
  },
});

export const teamUploadForm = form({
  path: teamUploadPage.path,
  guard: useCases.submitRun,
  from: teamUploadPage,
  async submit(visit) {
    const input = { ...visit.fields, ...chosenBoard(visit), wait: VERDICT_SECONDS };
    return showUploaded(await visit.call(useCases.submitRun, input));
  },
});
