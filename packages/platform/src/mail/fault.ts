export interface Fault {
  /** `refused`: this mail will never be taken. `deferred`: not now. `server`: no mail would be taken now. */
  kind: "refused" | "deferred" | "server";
  /** Safe to log, which the message is not: it may hold an address. */
  code: string;
  message: string;
}

/** What nodemailer adds to an error. */
interface SmtpError extends Error {
  code?: string;
  command?: string;
  responseCode?: number;
}

/** Servers tell a site that has not logged in, may not relay or is over its quota only once it names a recipient. */
const OF_THE_SITE =
  /\b(relay(ing)?|authenticat\w+|sender|sending)\b.*\b(denied|not|required|rejected|limit|quota)\b|\b(unable to|not|cannot) relay\b|\b5\.7\.0\b/i;

/** Only a lasting answer about the recipient or the message drops a mail. A wrong setting must not empty the table. */
export function faultOf({ code = "", command, responseCode = 0, message }: SmtpError): Fault {
  const told = {
    code: `${code} ${responseCode || ""}`.trim(),
    message: message.replace(/\p{Cc}+/gu, " ").slice(0, 500),
  };
  if (command === "API" && message.startsWith("Invalid recipient")) return { ...told, kind: "refused" };
  const ofThisMail = (command === "RCPT TO" || command === "DATA") && responseCode >= 400;
  const ofTheServer = responseCode === 421 || Math.floor(responseCode / 10) === 53;
  if (!ofThisMail || ofTheServer) return { ...told, kind: "server" };
  return { ...told, kind: responseCode >= 500 && !OF_THE_SITE.test(message) ? "refused" : "deferred" };
}
