import type { Reference, Source } from "@goldrun/scoring";
import { AcrossTeams, type SharedErrors } from "../errors/across-teams.ts";
import { diagnose } from "../errors/diagnose.ts";
import { Ballot, scoresByVotes, type VoteScore } from "./ballot.ts";

export interface Pooled {
  /** None for a single run. */
  votes: VoteScore[];
  sharedErrors: SharedErrors;
}

/** What a board's runs say together of its scored documents. It takes them one at a time, in the order received. */
export class Pool {
  readonly #reference: Reference;
  readonly #ballot: Ballot;
  readonly #acrossTeams: AcrossTeams;

  constructor(reference: Reference) {
    const { options } = reference.released;
    const scored = new Set(reference.scoredDocuments);
    this.#reference = reference;
    this.#ballot = new Ballot(reference.released, (document) => scored.has(document));
    this.#acrossTeams = new AcrossTeams(options);
  }

  add(team: string, run: Source): void {
    this.#ballot.add(run);
    this.#acrossTeams.add(team, diagnose(this.#reference, run));
  }

  result(): Pooled {
    return {
      votes: this.#ballot.runs > 1 ? scoresByVotes(this.#reference, this.#ballot) : [],
      sharedErrors: this.#acrossTeams.result(),
    };
  }
}
