import {
  type Annotation,
  answerColumn,
  codeKey,
  type FurtherSet,
  findsMentions,
  type ScoringOptions,
} from "@goldrun/scoring";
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
  #compared({ document, start, end, text, label, ...answers }: Annotation): Annotation {
    const answer = this.#answer && { [this.#answer]: answers[this.#answer] };
    return { document, start, end, text, ...(this.#readsLabels && { label }), ...answer };
  }

  #key({ document, start, end, label, code = "", class: given }: Annotation): string {
    return JSON.stringify([document, start, end, label, codeKey(code), given]);
  }

  add(team: string, findings: Finding[]): void {
    this.#teams.add(team);
    for (const { document, verdict, ...sides } of findings) {
      const [gold, predicted] = [sides.gold, sides.predicted].map((row) => row && this.#compared(row));
      const finding = { document, verdict, gold, predicted };
      if (gold) {
        const key = this.#key(gold);
        this.#gold.set(key, { gold, found: verdict === "correct" || Boolean(this.#gold.get(key)?.found) });
      }
      if (!predicted || verdict === "correct") continue;
      const key = this.#key(predicted);
      const wrong = this.#wrong.get(key) ?? { finding, teams: new Set() };
      this.#wrong.set(key, wrong);
      wrong.teams.add(team);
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
