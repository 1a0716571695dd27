import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isUnavailable, type Settings } from "@goldrun/backends";
import { EXIT, WrongCall } from "../wrong-call.ts";

type Fault = NodeJS.ErrnoException;

export function listenFault(error: Fault, { host, port }: { host: string; port: number }, option = "--port"): unknown {
  const notHere = `${host} is not an address of this machine. Give another --host, or 0.0.0.0 for all of them.`;
  const reasons: Record<string, string> = {
    EADDRINUSE: `Port ${port} is taken on ${host}. Stop what is using it, or give another ${option}.`,
    EACCES: `You may not listen on port ${port}. Give a ${option} from 1024.`,
    EADDRNOTAVAIL: notHere,
    ENOTFOUND: notHere,
    EAI_AGAIN: notHere,
  };
  const reason = reasons[error.code ?? ""];
  return reason ? new WrongCall(reason) : error;
}

/** What root wrote there, the site's own user could not read, and the site would not start again. */
export function refuseRootInOthersFolder({ dataFolder }: Settings): void {
  if (process.getuid?.() !== 0) return;
  for (const part of ["database", "blobs"].map((name) => join(dataFolder, name)).filter(existsSync)) {
    const { uid } = statSync(part);
    if (uid !== 0)
      throw new WrongCall(`${dataFolder} is another user's. Run this as them: sudo -u '#${uid}' goldrun …`);
  }
}

const FOLDER_FAULTS: Record<string, string> = {
  EACCES: "you may not write there",
  EPERM: "it belongs to another user",
  EROFS: "its disk is read-only",
  ENOSPC: "its disk is full",
  EEXIST: "it is a file",
  ENOTDIR: "a part of its path is a file",
  ENOENT: "it cannot be made",
};

/** No such role, a wrong password, no such database, no right to it. */
const REFUSED_BY_POSTGRES = /^(?:28...|3D000|42501)$/;

/** What an operator can mend, as one line. Anything else is returned as it is, with its stack. */
export function backendFault(error: Fault, settings: Settings): unknown {
  const { code = "", path, message } = (error.cause as Fault | undefined)?.code ? (error.cause as Fault) : error;
  if (error.name === "WrongSettings") return error;
  if (path && FOLDER_FAULTS[code])
    return new WrongCall(`Cannot use the data folder ${settings.dataFolder}: ${FOLDER_FAULTS[code]}.`);
  if (!settings.databaseUrl) return error;
  if (REFUSED_BY_POSTGRES.test(code) || /SASL|SSL|certificate/.test(message))
    return new WrongCall(`The database refused DATABASE_URL: ${message}.`);
  if (isUnavailable(error))
    return new WrongCall(`Cannot reach the database at DATABASE_URL: ${message || code}.`, EXIT.unfinished);
  return error;
}
