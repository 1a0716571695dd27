import {
  type Annotation,
  answerColumn,
  codeKey,
  type FurtherSet,
  findsMentions,
  type ScoringOptions,
} from "@goldrun/scoring";
import { detached, entryOf } from "../gathering.ts";
import { formatNumber, type Table } from "../tables/table.ts";
import { offsetsOf } from "./error-tables.ts";
import { type Finding, verdictNames } from "./finding.ts";

/** What the teams agree on against the gold. Both lists are places to look for faults in the gold. */
export interface SharedErrors {
  teams: number;
  /** Gold items that no run of any team got right. */
  missedByAll: Annotation[];
  /** False positives of more than half the teams, and of two at least; the most shared first. */
  foundByMost: (Finding & { teams: number })[];
}

/** Gathers findings one run at a time. A team counts once, however many runs it has. */
export class AcrossTeams {
  readonly #answer: "code" | "class" | undefined;
  readonly #readsLabels: boolean;
  readonly #teams = new Set<string>();
  readonly #gold = new Map<string, { gold: Annotation; found: boolean }>();
  readonly #wrong = new Map<string, { finding: Finding; teams: Set<string> }>();

  constructor(options: ScoringOptions, set?: FurtherSet) {
    this.#answer = options.endToEnd ? set && (set === "classification" ? "class" : "code") : answerColumn(options);
    this.#readsLabels = findsMentions(options);
  }

  /** Without what the sub-task does not compare. */
  #compared(row: Annotation): Annotation {
    const { document, start, end, text, label } = row;
    const answer = this.#answer && { [this.#answer]: row[this.#answer] };
    return detached({ document, start, end, text, ...(this.#readsLabels && { label }), ...answer });
  }

  #key(row: Annotation): string {
    const answer = this.#answer === "code" ? codeKey(row.code ?? "") : this.#answer && row.class;
    return JSON.stringify([row.document, row.start, row.end, this.#readsLabels && row.label, answer]);
  }

  add(team: string, findings: Finding[]): void {
    this.#teams.add(team);
    for (const { document, verdict, gold, predicted } of findings) {
      if (gold) {
        const item = entryOf(this.#gold, this.#key(gold), () => ({ gold: this.#compared(gold), found: false }));
        item.found ||= verdict === "correct";
      }
      if (!predicted || verdict === "correct") continue;
      entryOf(this.#wrong, this.#key(predicted), () => {
        const sides = { gold: gold && this.#compared(gold), predicted: this.#compared(predicted) };
        return { finding: { document: detached(document), verdict, ...sides }, teams: new Set<string>() };
      }).teams.add(team);
    }
  }

  result(): SharedErrors {
    const teams = this.#teams.size;
    return {
      teams,
      missedByAll: [...this.#gold.values()].filter(({ found }) => !found).map(({ gold }) => gold),
      foundByMost: [...this.#wrong.values()]
        .map((wrong) => ({ ...wrong.finding, teams: wrong.teams.size }))
        .filter((wrong) => wrong.teams > Math.max(1, teams / 2))
        .sort((a, b) => b.teams - a.teams),
    };
  }
}

function describe(row: Annotation | undefined): string | null {
  if (!row) return null;
  const said = [row.label, row.code, row.class].filter(Boolean).join(", ");
  return row.text ? `${row.text} (${said})` : said;
}

/** The first `most` of each list. */
export function sharedErrorTables({ teams, missedByAll, foundByMost }: SharedErrors, most = Infinity): [Table, Table] {
  const notes = ({ length }: unknown[]): string[] =>
    length > most ? [`The first ${most} of ${formatNumber(length)}.`] : [];
  const place = [{ header: "Document" }, { header: "Offsets" }];
  return [
    {
      caption: `Gold that ${teams === 2 ? "both" : `all ${teams}`} teams missed`,
      columns: [...place, { header: "Gold" }],
      rows: missedByAll.slice(0, most).map((gold) => ({ cells: [gold.document, offsetsOf({ gold }), describe(gold)] })),
      notes: notes(missedByAll),
      empty: "Some team found each gold item.",
    },
    {
      caption: `Predictions of ${teams === 2 ? "both" : `most of the ${teams}`} teams that the gold lacks`,
      columns: [...place, { header: "Predicted" }, { header: "Counted as" }, { header: "Teams", format: "integer" }],
      rows: foundByMost.slice(0, most).map(({ document, verdict, predicted, teams }) => ({
        cells: [document, offsetsOf({ predicted }), describe(predicted), verdictNames[verdict], teams],
      })),
      notes: notes(foundByMost),
      empty: "No false positive is shared by most teams.",
    },
  ];
}
