import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Button, Empty, Field, FileField, Form, Questions, Select } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { BoardChoice, chosenBoard } from "./board-choice.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

export const teamUploadPage = page({
  path: "/tasks/:task/manage/upload",
  guard: useCases.listTeams,
  async show(visit) {
    const { teams } = await visit.call(useCases.listTeams, {});
    const task = await readTask(visit);
    const options = teams.flatMap(({ id, name, status }) => (status === "admitted" ? { value: id, label: name } : []));
    const opened = task.phases.filter(({ stage }) => stage !== "upcoming");
    const lead = (
      <>
        The run takes one of the team's slots, and is timed as if they sent it now. For a file that reached you in time,
        give the team <a href={managing(visit, "/phases#extensions")}>an extension</a> first.
      </>
    );
    return (
      <ManageLayout task={task} part="runs" title="Upload for a team" lead={lead}>
        {options.length === 0 || opened.length === 0 ? (
          <Empty title={opened.length === 0 ? "No phase has opened yet" : "No team has been admitted yet"} />
        ) : (
          <Form action={managing(visit, "/upload")} upload>
            <Select name="team" label="Team" options={options} blank="Choose one" />
            <BoardChoice task={task} phases={opened} />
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
    const { id, repeated } = await visit.call(useCases.submitRun, { ...visit.fields, ...chosenBoard(visit), wait: 5 });
    return redirect(
      to.run(id),
      repeated ? "The team had sent this very file already, so it took no slot." : undefined,
      "info",
    );
  },
});
