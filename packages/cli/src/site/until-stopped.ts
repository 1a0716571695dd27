import type { Site } from "./start-site.ts";

/** The first signal lets the uploads in flight finish. A second ends the process at once, which loses nothing that was answered. */
export async function untilStopped(site: Site): Promise<void> {
  const signals = ["SIGINT", "SIGTERM"] as const;
  await new Promise((resolve) => {
    for (const signal of signals) process.on(signal, resolve);
  });
  // npm and the terminal each pass on one Ctrl-C.
  setTimeout(() => {
    for (const signal of signals) process.removeAllListeners(signal);
  }, 500).unref();
  await site.close();
}
