import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { EXIT, WrongCall } from "./wrong-call.ts";

/** Node's own test knows NO_COLOR, FORCE_COLOR and TERM. */
export const useColor = (): boolean => Boolean(process.stdout.isTTY && process.stdout.hasColors());

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Only where `canAsk`. A hidden answer is not shown as it is typed. */
export async function ask(question: string, { hidden = false } = {}): Promise<string> {
  const output = hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  if (hidden) process.stderr.write(question);
  try {
    return await new Promise<string>((resolve, reject) => {
      const cancel = (): void => reject(new WrongCall("\nCancelled.", EXIT.refused));
      reader.once("close", cancel).question(question).then(resolve, cancel);
    });
  } finally {
    reader.close();
    if (hidden) process.stderr.write("\n");
  }
}

/** A script is never asked. */
export const willConfirm = ({ yes, json }: { yes?: boolean; json?: boolean }): boolean => canAsk() && !yes && !json;

export async function confirm(question: string, flags: { yes?: boolean; json?: boolean }): Promise<void> {
  if (!willConfirm(flags) || /^y(es)?$/i.test((await ask(`${question} [y/N] `)).trim())) return;
  throw new WrongCall("Nothing was changed.", EXIT.refused);
}

/** A secret that a script pipes in, less the line break that `echo` adds. */
export async function readPipedLine(): Promise<string> {
  return (await text(process.stdin)).replace(/\r?\n$/, "");
}
