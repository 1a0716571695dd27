import { join } from "node:path";
import {
  AcrossTeams,
  analyseErrors,
  diagnose,
  errorFiles,
  errorTables,
  reportDocument,
  reportFiles,
  sharedErrorTables,
} from "@goldrun/analysis";
import type { FurtherSet, Reference } from "@goldrun/scoring";
import { loadOptions } from "../score-spec.ts";
import { show } from "../show.ts";
import { writeFolder } from "../write-files.ts";
import { WrongCall } from "../wrong-call.ts";
import { acceptedRun, loadReference, namedPaths, type ReferenceFlags, stemOf } from "./analysis-inputs.ts";
import { textsOf } from "./corpus-inputs.ts";

interface Flags extends ReferenceFlags {
  as: string;
  set?: FurtherSet;
  top: number;
  out?: string;
  json?: boolean;
}

const whereWritten = (out: string | undefined): string[] =>
  out ? [`Open ${join(out, "index.html")} for all of them.`] : [];

function showShared(reference: Reference, paths: string[], flags: Flags): void {
  const across = new AcrossTeams(reference.released.options, flags.set);
  for (const { name, path } of namedPaths(paths))
    across.add(name, diagnose(reference, acceptedRun(reference, path), flags.set));
  const shared = across.result();
  if (flags.out) {
    const [missed, found] = sharedErrorTables(shared);
    const blocks = [
      { name: "missed-by-all", table: missed },
      { name: "found-by-most", table: found },
    ];
    writeFolder(
      flags.out,
      reportFiles(reportDocument("Errors across teams", [{ title: "Likely faults in the gold", blocks }])),
    );
  }
  show(flags, shared, [...sharedErrorTables(shared, flags.top), ...whereWritten(flags.out)]);
}

export async function runErrors(paths: string[], flags: Flags): Promise<void> {
  const [path] = paths;
  if (path === undefined) throw new WrongCall("Give a run, or several to see what they share.");
  const options = await loadOptions(flags.as);
  if (flags.set && !options.endToEnd) throw new WrongCall("--set is only for an end-to-end task.");
  const reference = loadReference(options, flags);
  if (paths.length > 1) return showShared(reference, paths, flags);
  const analysis = analyseErrors(reference, acceptedRun(reference, path), flags.set);
  if (flags.out)
    writeFolder(flags.out, errorFiles(stemOf(path), analysis, reference.released.texts ?? textsOf(flags.gold)));
  show(flags, analysis, [...errorTables(analysis, flags.top), ...whereWritten(flags.out)]);
}
