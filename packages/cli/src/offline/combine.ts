import { Ballot, type CorpusFormat, scoresByVotes, votingTable, writeElected } from "@goldrun/analysis";
import { check, readReleased } from "@goldrun/scoring";
import { loadOptions } from "../score-spec.ts";
import { show } from "../show.ts";
import { readOptionalSource, readSource } from "../sources.ts";
import { WrongCall } from "../wrong-call.ts";
import { loadReference, type ReferenceFlags, refuseRejected } from "./analysis-inputs.ts";
import { saveCorpus } from "./save-corpus.ts";

interface Flags extends Partial<ReferenceFlags> {
  as: string;
  votes?: number;
  out?: string;
  format: CorpusFormat;
  background?: boolean;
  json?: boolean;
}

function refuseWrongFlags(runs: number, { votes, out, gold, background }: Flags): void {
  if (Boolean(votes) !== Boolean(out) || (!out && !gold)) {
    throw new WrongCall(
      "Give --votes and --out to write a combined run, or --gold to see the scores for each number of votes.",
    );
  }
  if (votes && votes > runs)
    throw new WrongCall(`--votes is ${votes}, but no item can have more than ${runs}: one from each run.`);
  if (background && !gold)
    throw new WrongCall("--background needs --gold, which tells the scored documents from the rest.");
}

export async function runCombine(paths: string[], flags: Flags): Promise<void> {
  refuseWrongFlags(paths.length, flags);
  const { gold, votes, out, format } = flags;
  const options = await loadOptions(flags.as);
  const reference = gold ? loadReference(options, { ...flags, gold }) : undefined;
  const released = reference?.released ?? readReleased({ options, texts: readOptionalSource(flags.texts) });
  const ballot = new Ballot(released);
  for (const path of paths) {
    const run = readSource(path);
    refuseRejected(path, check(released, run));
    ballot.add(run);
  }
  const scores = reference && scoresByVotes(reference, ballot);
  const tables = scores ? [votingTable("Scores for each number of votes", options, scores)] : [];
  if (!votes || !out) return show(flags, { runs: ballot.runs, scores }, tables);

  const without = flags.background ? reference?.scoredDocuments : [];
  const written = writeElected(ballot, released, { votes, format, without });
  const summary = saveCorpus(out, format, written, [...paths, ...(gold ? [gold] : [])]);
  show(flags, { runs: ballot.runs, votes, written: written.mentions, losses: written.losses, scores }, [
    ...tables,
    ...summary,
  ]);
}
