import { useCases } from "@goldrun/platform";
import { questionsOf, type TaskDocument } from "@goldrun/platform/offline";
import { Field, TextArea } from "../components/index.ts";
import { form, page } from "../framework/page.ts";
import { readTask } from "../manage/manage-layout.tsx";
import { Warnings } from "./findings.tsx";
import { EditForm, readSetup, SetupLayout } from "./setup-layout.tsx";
import { RegistrationChoice } from "./shared-fields.tsx";
import { TaskEdit } from "./task-edit.ts";

type Questions = TaskDocument["questions"];

const QUESTIONS_HINT =
  "One question on each line. To offer choices, put each on a line under it, after a hyphen and a space.";

const inLines = (questions: Questions): string =>
  questionsOf(questions)
    .flatMap(({ ask, choices = [] }) => [ask, ...choices.map((choice) => `- ${choice}`)])
    .join("\n");

function editedQuestions(edit: TaskEdit, key: "questions" | "runQuestions"): Questions {
  const text = edit.text(key, [key]) ?? "";
  if (text === inLines(edit.document[key])) return edit.document[key];
  const asked: { ask: string; choices: string[] }[] = [];
  for (const line of text.split(/\s*\n\s*/).filter(Boolean)) {
    const last = asked.at(-1);
    if (last && line.startsWith("- ")) last.choices.push(line.slice(2));
    else asked.push({ ask: line, choices: [] });
  }
  return asked.map((question) => (question.choices.length > 0 ? question : question.ask));
}

export const descriptionPage = page({
  path: "/tasks/:task/manage/setup",
  guard: useCases.getTaskSource,
  async show(visit) {
    const { source, task } = await readSetup(visit);
    const { findings } = await visit.call(useCases.getTaskFindings, {});
    return (
      <SetupLayout task={task} page="" title="Description">
        <Warnings findings={findings} />
        <EditForm source={source} action="/setup">
          <Field name="title" label="Title" value={task.title} maxLength={200} />
          <TextArea
            name="description"
            label="Description"
            value={task.description}
            hint="Markdown, which anyone can read. The task's page shows the schedule and the file format by itself."
            rows={18}
            optional
            code
          />
        </EditForm>
      </SetupLayout>
    );
  },
});

export const descriptionForm = form({
  path: descriptionPage.path,
  guard: useCases.applyTask,
  from: descriptionPage,
  async submit(visit) {
    const edit = await TaskEdit.begin(visit);
    edit.document.title = edit.text("title", ["title"]) ?? "";
    edit.document.description = await edit.prose("description", (await readTask(visit)).description);
    return edit.save("/setup");
  },
});

export const registrationRulesPage = page({
  path: "/tasks/:task/manage/setup/registration",
  guard: useCases.getTaskSource,
  async show(visit) {
    const { source, task } = await readSetup(visit);
    const { registration, questions, runQuestions } = source.document;
    return (
      <SetupLayout task={task} page="registration" title="Registration">
        <EditForm source={source} action="/setup/registration">
          <RegistrationChoice value={registration} />
          <TextArea
            name="agreement"
            label="Data agreement"
            value={task.agreement?.text}
            hint="Markdown. A team accepts it before any download. If you change it, every team is asked again."
            rows={8}
            optional
            code
          />
          <TextArea
            name="questions"
            label="Questions for each team"
            value={inLines(questions)}
            hint={QUESTIONS_HINT}
            optional
          />
          <TextArea
            name="runQuestions"
            label="Questions for each run"
            value={inLines(runQuestions)}
            hint={QUESTIONS_HINT}
            optional
          />
        </EditForm>
      </SetupLayout>
    );
  },
});

export const registrationRulesForm = form({
  path: registrationRulesPage.path,
  guard: useCases.applyTask,
  from: registrationRulesPage,
  async submit(visit) {
    const edit = await TaskEdit.begin(visit);
    Object.assign(edit.document, {
      registration: edit.text("registration", ["registration"]),
      agreement: await edit.prose("agreement", (await readTask(visit)).agreement?.text),
      questions: editedQuestions(edit, "questions"),
      runQuestions: editedQuestions(edit, "runQuestions"),
    });
    return edit.save("/setup/registration");
  },
});
