import { metricTitle } from "@goldrun/analysis";
import type { VNode } from "preact";
import { Facts, type PageTable, TableView } from "../components/index.ts";
import type { SubtaskView, View } from "../views.ts";

export type Example = View<"listExamples">["examples"][number];

const ROWS: Record<string, string> = {
  mentions: "one row for each mention that your system finds",
  "linked-mentions": "one row for each mention that your system finds, with its code",
  "document-codes": "one row for each code of each document",
  "ranked-codes": "one row for each code of each document, best first",
  "document-classes": "one row for each class of each document",
  "given-codes": "one row for each given mention, with its code",
  "given-classes": "one row for each given mention, with its class",
};

const COLUMNS: Record<string, string> = {
  filename: "The document's name, with or without .txt.",
  label: "The mention's label, in any letter case.",
  start_span:
    "Where it starts: the number of characters (Unicode code points) before it, in the text exactly as released.",
  end_span: "Where it ends, so that in Python text[start_span:end_span] is the mention.",
  text: "The mention itself. It is checked against the offsets, and is not scored.",
  code: "Its code. Join the parts of a composite with +.",
  source: "The vocabulary that the code is from: GN, PC or SCTID.",
  class: "Its class.",
};

function exampleTable(title: string, { table, from }: Example): PageTable {
  const [header = [], ...rows] = table.split("\n").flatMap((line) => (line ? [line.split("\t")] : []));
  const source = from === "training" ? "Rows of the training data" : "Invented rows";
  return {
    caption: `An example of a run for ${title}`,
    columns: header.map((name) => ({ header: name })),
    rows: rows.map((cells) => ({ cells })),
    notes: [`${source}. The file has this header, and a tab between the columns.`],
  };
}

/** The exact form of a sub-task's runs. */
export function RunFormat({ subtask: { format, title }, example }: { subtask: SubtaskView; example?: Example }): VNode {
  if (!format) return <p>The organizers score this with their own script, and say in the description what to send.</p>;
  const { kind, primary, labels, columns } = format;
  return (
    <>
      <p>
        A run is a table with {ROWS[kind]}. It is ranked by {metricTitle(primary)}.
      </p>
      {example && (
        <div class="example">
          <TableView table={exampleTable(title, example)} hideCaption />
        </div>
      )}
      {labels.length > 0 && (
        <p class="row">
          <span class="quiet">{kind.endsWith("classes") ? "Classes" : "Labels"}</span>
          {labels.map((label) => (
            <code>{label}</code>
          ))}
        </p>
      )}
      <details>
        <summary>The columns, and other forms that are taken</summary>
        <Facts facts={columns.map((column) => [column, COLUMNS[column]])} />
        <p>
          Save it as UTF-8. Commas, semicolons and JSON lines are read too, with the columns in any order.
          {columns.includes("start_span") && " So is BRAT: a zip with one .ann file for each document."} A table may be
          zipped.
        </p>
      </details>
    </>
  );
}
