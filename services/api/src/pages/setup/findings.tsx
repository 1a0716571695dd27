import type { Finding } from "@goldrun/platform/offline";
import type { VNode } from "preact";
import { counted, Notice, StatusBadge, Worded } from "../components/index.ts";

/** With the place in a data file, where it has one. */
export function findingInWords({ file, line, message }: Finding): string {
  return file ? `${file}${line ? `, line ${line}` : ""}: ${message}` : message;
}

export function Findings({ findings }: { findings: (Finding & { keyLine?: number })[] }): VNode {
  return (
    <ul class="problems">
      {findings.map((found) => (
        <li>
          <p>
            <StatusBadge of={found.severity} /> {found.keyLine && `task.yaml, line ${found.keyLine} `}
            {found.path.length > 0 && <code>{found.path.join(".")}</code>}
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
      <Findings findings={here} />
    </Notice>
  );
}
