import { plainText } from "@goldrun/analysis/tables";
import { type Change, type Finding, isError, type LocatedFinding } from "@goldrun/platform/offline";
import type { Limits } from "@goldrun/scoring";
import { connect } from "../client/site-client.ts";
import { show } from "../show.ts";
import { confirm, willConfirm } from "../terminal.ts";
import { EXIT } from "../wrong-call.ts";
import { countFindings, printFindings } from "./check.ts";
import { type Pushed, pushTask } from "./push-task.ts";
import { loadTask, readTaskFolder } from "./task-folder.ts";

interface PushFlags {
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
  limit?: Partial<Limits>;
}

function changeLine({ key, before, after }: Change): string {
  if (before === null) return `+ ${key}: ${after}`;
  return after === null ? `- ${key}: ${before}` : `~ ${key}: ${before} -> ${after}`;
}

export async function push(given: string, flags: PushFlags): Promise<void> {
  const folder = readTaskFolder(given);
  const site = connect();
  const { task, findings: ofFolder } = await loadTask(folder, flags.limit);
  const withLines = (found: Finding[]): LocatedFinding[] => [...ofFolder, ...found.map(folder.locate)];
  let shown = flags.json;
  const showOnce = ({ changes, findings }: Pushed): void => {
    if (shown) return;
    shown = true;
    for (const change of changes) console.log(plainText(changeLine(change)));
    printFindings(folder, withLines(findings));
  };
  const approve = async (preview: Pushed): Promise<void> => {
    showOnce(preview);
    await confirm(`Push these changes to ${site.origin}?`, flags);
  };

  const pushed = task
    ? await pushTask(site, task, { ...flags, approve: willConfirm(flags) ? approve : undefined })
    : { changes: [], findings: [], staged: [], uploaded: [] };
  const findings = withLines(pushed.findings);
  const refused = findings.some(isError);
  if (refused) {
    process.exitCode = EXIT.refused;
    shown = flags.json;
  }
  showOnce(pushed);

  const slug = folder.document?.slug;
  const outcome = (): string => {
    if (refused) return `The task has ${countFindings(findings)}. Nothing was changed.`;
    if (pushed.changes.length === 0) return `${slug} is up to date.`;
    if (flags.dryRun) return "This was a dry run. Nothing was changed.";
    return `Pushed ${slug} to ${site.origin}/tasks/${slug} (files uploaded: ${pushed.uploaded.length}).`;
  };
  const staged =
    `${flags.dryRun ? "Would be staged" : "Staged, and not yet in effect"}: ${pushed.staged.join(", ")}. ` +
    `\`goldrun task correction ${slug}\` shows which ranks would move, and applies or discards it.`;
  show(flags, { ...pushed, findings, applied: !refused && !flags.dryRun }, [
    outcome(),
    ...(pushed.staged.length > 0 ? [staged] : []),
  ]);
}
