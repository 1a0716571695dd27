import type pg from "pg";

/** A Postgres to connect to, real or embedded. */
export interface DatabaseServer {
  /** How to make a connection that starts with these run-time parameters. */
  connection(parameters?: Record<string, string>): pg.ClientConfig;
  close(): Promise<void>;
}

/** Told of failures that no caller is waiting for, such as an idle connection that drops. */
export type ErrorListener = (error: Error) => void;

export function startupOptions(parameters: Record<string, string>): string {
  return Object.entries(parameters)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(" ");
}

export function realServer(databaseUrl: string): DatabaseServer {
  return {
    connection(parameters = {}) {
      // `pg` lets the URL's options replace the config's, so both go into the URL.
      const url = new URL(databaseUrl);
      const options = `${url.searchParams.get("options") ?? ""} ${startupOptions(parameters)}`.trim();
      if (options) url.searchParams.set("options", options);
      return {
        connectionString: url.href,
        fallback_application_name: "goldrun",
        connectionTimeoutMillis: 3000,
        keepAlive: true,
        keepAliveInitialDelayMillis: 5000,
      };
    },
    close: async () => {},
  };
}
