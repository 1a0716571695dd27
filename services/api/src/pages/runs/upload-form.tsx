import type { VNode } from "preact";
import { onBoard, to, withQuery } from "../addresses.ts";
import {
  Button,
  Card,
  Code,
  counted,
  Field,
  FileField,
  Form,
  Notice,
  Problems,
  Questions,
  Select,
} from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import type { BoardView } from "../tasks/boards.ts";
import type { TaskView, View } from "../views.ts";
import type { TeamRuns } from "./team-runs.ts";

export function CheckResult({ problems, checked }: View<"checkFile">): VNode {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const [tone, title] = !checked
    ? (["info", "There is nothing to check: the organizers score this with their own script"] as const)
    : errors > 0
      ? (["danger", "This file would be rejected"] as const)
      : problems.length > 0
        ? (["warning", `This file would be accepted, with ${counted(problems.length, "warning")}`] as const)
        : (["success", "This file would be accepted"] as const);
  return (
    <>
      <Notice tone={tone} title={title} role="status">
        That was only a check: no run was recorded, and no slot was used.
        {problems.some(({ code }) => code === "several-runs") &&
          " Upload the zip as it is, and each of its runs is offered to you on its own."}
      </Notice>
      {problems.length > 0 && (
        <Card title="Problems">
          <Problems problems={problems} />
        </Card>
      )}
    </>
  );
}

export function UploadForm({ task, board, listed }: { task: TaskView; board: BoardView; listed: TeamRuns }): VNode {
  const { place } = board;
  const { typed, query } = useVisit();
  // After a check the form has what was typed, ready to be sent for real.
  const kept = (name: string): string | undefined => (typeof typed[name] === "string" ? typed[name] : undefined);
  const free = !listed.nextUpload.whyNot;
  const replaceable = listed.runs.filter(({ id }) => listed.nextUpload.mayReplace.includes(id));
  const replace = kept("replace") ?? query.replace;
  const mayUpload = free || replaceable.length > 0;
  const answers = Object.fromEntries(task.runQuestions.map(({ ask }, index) => [ask, kept(`answers.${index}`) ?? ""]));
  const check = onBoard(place, "/check");
  return (
    <Form action={mayUpload ? to.upload(place) : check} id="upload" upload>
      {mayUpload && (
        <>
          <Field
            name="name"
            label="Name of the run"
            hint="It stands on the leaderboard. By default it is the file's name."
            value={kept("name")}
            maxLength={100}
            optional
          />
          {replaceable.length > 0 && (!free || replace) && (
            <Select
              name="replace"
              label="Run to replace"
              hint="It is withdrawn only if the new one is accepted."
              options={replaceable.map(({ id, name }, index) => ({ value: id, label: `${index + 1}. ${name}` }))}
              blank={free ? "None: take a free slot" : "Choose a run"}
              value={replace}
              optional={free}
            />
          )}
          <Questions questions={task.runQuestions} answers={answers} />
        </>
      )}
      <FileField label="File" hint="Choose a table or a zip, or drop it here." />
      <div class="row">
        {mayUpload && <Button>Upload</Button>}
        <Button look={mayUpload ? "plain" : "primary"} formAction={check} formNoValidate>
          Check only
        </Button>
      </div>
    </Form>
  );
}

export function SameFromTerminal({ board: { place } }: { board: BoardView }): VNode {
  const { origin } = useVisit();
  const { task, subtask, phase } = place;
  const address = withQuery(`${origin}/api/v1/tasks/${task}/subtasks/${subtask}/runs`, { phase, wait: 60 });
  return (
    <>
      <Code>{`goldrun login ${origin}\ngoldrun submit ${task}/${subtask} run.tsv --phase ${phase}`}</Code>
      <p class="quiet">
        Or with <a href={to.tokens}>a token</a> and curl:
      </p>
      <Code>{`curl -H "Authorization: Bearer $GOLDRUN_TOKEN" -F file=@run.tsv \\\n  "${address}"`}</Code>
    </>
  );
}
