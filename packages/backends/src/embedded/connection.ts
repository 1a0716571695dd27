import { message, query, queryText, renameStatement, SYNC, splitMessages, typeOf } from "./protocol.ts";

const LISTEN = /^\s*(un)?listen\s+(?:"((?:[^"]|"")+)"|(\w+|\*))/i;
const COPY_IN = /^\s*copy\b[^;]*\bfrom\s+stdin\b/i;
const REFUSE_COPY_IN = query(
  "do $$ begin raise feature_not_supported using message = 'The embedded database has no COPY FROM STDIN'; end $$",
);

let statementsNamed = 0;

/** What a real Postgres would keep for one client. PGlite has one session, so the bridge keeps it instead. */
export class Connection {
  readonly channels = new Set<string>();
  /** SQL that gives the session this client's start-up parameters. */
  readonly setUp: string;
  readonly send: (bytes: Buffer) => void;
  readonly hangUp: () => void;
  readonly #statements = new Map<string, string>();
  #gathered: Buffer[] = [];

  constructor(parameters: [name: string, value: string][], send: (bytes: Buffer) => void, hangUp: () => void) {
    this.setUp = ["reset all", ...parameters.map(([name, value]) => `set ${name} = ${value}`)].join(";");
    this.send = send;
    this.hangUp = hangUp;
  }

  /** The batches that these messages complete. A batch ends where the client waits: at Query, Sync or Flush. */
  gather(bytes: Buffer): Buffer[][] {
    const batches: Buffer[][] = [];
    for (const received of splitMessages(bytes)) {
      const type = typeOf(received);
      if (type === "X") break;
      this.#gathered.push(type === "Q" ? this.#screen(received) : renameStatement(received, this.#sessionName));
      if (type === "Q" || type === "S" || type === "H") {
        batches.push(this.#gathered);
        this.#gathered = [];
      }
    }
    return batches;
  }

  /** The batch that frees this client's prepared statements. */
  farewell(): Buffer[] {
    return [...[...this.#statements.values()].map((name) => message("C", `S${name}\0`)), SYNC];
  }

  /** Two clients may prepare different statements under one name. */
  readonly #sessionName = (name: string): string => {
    const inSession = this.#statements.get(name) ?? `statement${++statementsNamed}`;
    this.#statements.set(name, inSession);
    return inSession;
  };

  #screen(simpleQuery: Buffer): Buffer {
    const sql = queryText(simpleQuery).replace(/^(?:\s*--.*)+/, "");
    // PGlite cannot wait for more input in the middle of a statement.
    if (COPY_IN.test(sql)) return REFUSE_COPY_IN;
    const [matched, un, quoted, bare = ""] = LISTEN.exec(sql) ?? [];
    if (!matched) return simpleQuery;
    const channel = quoted?.replaceAll('""', '"') ?? bare.toLowerCase();
    if (!un) {
      this.channels.add(channel);
      return simpleQuery;
    }
    if (bare === "*") this.channels.clear();
    else this.channels.delete(channel);
    // The session goes on listening, for the other clients.
    return query("");
  }
}
