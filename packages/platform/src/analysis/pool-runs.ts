import { Ballot, type CorpusFormat, type Loss, Pool, type Pooled, writeElected } from "@goldrun/analysis";
import { SCORER_VERSION, type SourceFile, zipFolder } from "@goldrun/scoring";
import { loadReference } from "../boards/load-reference.ts";
import type { Derivation, Workbench } from "../derivations/derivation.ts";
import type { NamedBlob } from "../files/store-file.ts";
import type { AnalysedFiles } from "./analysed-files.ts";

export interface Voters extends AnalysedFiles {
  /** In the order received. */
  runs: { team: string; file: NamedBlob }[];
}

async function* opened({ runs }: Voters, { read, progress }: Workbench): AsyncGenerator<[string, SourceFile]> {
  for (const [index, { team, file }] of runs.entries()) {
    progress({ fraction: index / (runs.length + 1), step: `Reading run ${index + 1} of ${runs.length}` });
    yield [team, await read(file)];
  }
}

export const poolRuns: Derivation<Voters, Pooled> = {
  name: "pool-runs",
  version: `2/${SCORER_VERSION}`,
  lane: "slow",
  async compute(voters, workbench) {
    const pool = new Pool(await loadReference(voters.reference, voters.limits, workbench));
    for await (const [team, run] of opened(voters, workbench)) pool.add(team, run);
    return pool.result();
  },
};

export interface SilverOrder {
  votes: number;
  format: CorpusFormat;
  documents: "background" | "all";
}

export interface SilverCorpus {
  file: NamedBlob;
  annotations: number;
  losses: Loss[];
}

export const voteSilverCorpus: Derivation<Voters & SilverOrder, SilverCorpus> = {
  name: "vote-silver-corpus",
  version: `1/${SCORER_VERSION}`,
  lane: "slow",
  async compute({ votes, format, documents, ...voters }, workbench) {
    const { released, scoredDocuments } = await loadReference(voters.reference, voters.limits, workbench);
    const ballot = new Ballot(released);
    for await (const [, run] of opened(voters, workbench)) ballot.add(run);
    const without = documents === "background" ? scoredDocuments : [];
    const { files, mentions, losses } = writeElected(ballot, released, { votes, format, without });
    const written = files.map(({ name, text }) => ({ name, bytes: Buffer.from(text) }));
    const file = format === "table" ? (written[0] as SourceFile) : zipFolder({ name: format, files: written });
    return { file: workbench.write(file.name, file.bytes), annotations: mentions, losses };
  },
};
