import type { Finding } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { counted, Notice, StatusBadge, Worded } from "../components/index.ts";
import { useVisit } from "../framework/visit.ts";
import { managing } from "../manage/manage-layout.tsx";

/** With the place in a data file, where it has one. */
export function findingInWords({ file, line, message }: Finding): string {
  return file ? `${file}${line ? `, line ${line}` : ""}: ${message}` : message;
}

/** The page with the field for this key of the task's document, under `/manage`. */
function formOf([top, name]: Finding["path"]): string {
  if (top === "phases") return name ? `/phases/${name}` : "/phases";
  if (top === "subtasks") return name ? `/setup/subtasks/${name}` : "/setup/subtasks";
  return top === "files" ? "/setup/files" : top === "title" || top === "description" ? "/setup" : "/setup/registration";
}

/** With `linked`, each leads to its form. */
export function Findings({
  findings,
  linked,
}: {
  findings: (Finding & { keyLine?: number })[];
  linked?: boolean;
}): VNode {
  const visit = useVisit();
  return (
    <ul class="problems">
      {findings.map((found) => (
        <li>
          <p>
            <StatusBadge of={found.severity} /> {found.keyLine && `task.yaml, line ${found.keyLine} `}
            {found.path.length > 0 && <code>{found.path.join(".")}</code>}{" "}
            {linked && found.path.length > 0 && <a href={managing(visit, formOf(found.path))}>Edit</a>}
          </p>
          {/* What is said of a data file may quote it. */}
          <p>{found.file ? findingInWords(found) : <Worded text={found.message} />}</p>
        </li>
      ))}
    </ul>
  );
}

/** The task's standing warnings, or those under one key of its document. */
export function Warnings({ findings, under = [] }: { findings: Finding[]; under?: string[] }): VNode | null {
  const here = findings.filter(({ path }) => under.every((key, index) => path[index] === key));
  if (here.length === 0) return null;
  return (
    <Notice tone="warning" title={`The set-up has ${counted(here.length, "warning")}`}>
      <Findings findings={here} linked={under.length === 0} />
    </Notice>
  );
}
