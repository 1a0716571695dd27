// What the bridge needs of Postgres's wire protocol. A message is a type letter, a length, and a body.

const HEADER_BYTES = 5;

export function message(type: string, body: string | Buffer = ""): Buffer {
  const bytes = Buffer.concat([Buffer.from(`${type}\0\0\0\0`), Buffer.from(body)]);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

export const query = (sql: string): Buffer => message("Q", `${sql}\0`);

export const SYNC = message("S");

/** Authentication succeeded, and the server is ready for a query. */
export const WELCOME = Buffer.concat([message("R", "\0\0\0\0"), message("Z", "I")]);

export const fatalError = (code: string, text: string): Buffer => message("E", `SFATAL\0C${code}\0M${text}\0\0`);

export const typeOf = (bytes: Buffer): string => String.fromCharCode(bytes[0] ?? 0);

export function splitMessages(bytes: Buffer): Buffer[] {
  const messages: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = start + 1 + bytes.readInt32BE(start + 1);
    messages.push(bytes.subarray(start, end));
    start = end;
  }
  return messages;
}

/** Joins into memory of its own: posting a slice of Node's shared buffer would copy all of that. */
export function joined(parts: Uint8Array[]): Buffer {
  const whole = Buffer.allocUnsafeSlow(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

const textAt = (bytes: Buffer, start: number): string => bytes.toString("utf8", start, bytes.indexOf(0, start));

export const queryText = (bytes: Buffer): string => textAt(bytes, HEADER_BYTES);

/** The first column of each row in an answer, as text. Throws if the answer is an error. */
export function firstColumn(answer: Buffer): string[] {
  const messages = splitMessages(answer);
  const refusal = messages.find((each) => typeOf(each) === "E");
  if (refusal) throw new Error(refusal.toString("utf8", HEADER_BYTES).replaceAll("\0", " "));
  // A row's body is the number of columns in two bytes, then each one's length in four and its text.
  const start = HEADER_BYTES + 6;
  return messages
    .filter((each) => typeOf(each) === "D")
    .map((row) => row.toString("utf8", start, start + row.readInt32BE(start - 4)));
}

/** A notification's body starts with the sender's process id. */
export const notificationChannel = (bytes: Buffer): string => textAt(bytes, HEADER_BYTES + 4);

/** The `-c name=value` options of a start-up message, which has no type letter. */
export function startupParameters(bytes: Buffer): [name: string, value: string][] {
  const fields = bytes.toString("utf8", 8).split("\0");
  const options = fields.find((_, index) => index % 2 === 1 && fields[index - 1] === "options") ?? "";
  return [...options.matchAll(/-c (\w+)=(\w+)/g)].map(([, name = "", value = ""]) => [name, value]);
}

function statementNameStart(bytes: Buffer): number | undefined {
  switch (typeOf(bytes)) {
    case "P":
      return HEADER_BYTES;
    case "B":
      return bytes.indexOf(0, HEADER_BYTES) + 1;
    case "C":
    case "D":
      return typeOf(bytes.subarray(HEADER_BYTES)) === "S" ? HEADER_BYTES + 1 : undefined;
    default:
      return undefined;
  }
}

/** Renames the prepared statement in a Parse, Bind, Describe or Close. Other messages come back as they are. */
export function renameStatement(bytes: Buffer, rename: (name: string) => string): Buffer {
  const start = statementNameStart(bytes);
  if (start === undefined || bytes[start] === 0) return bytes;
  const name = Buffer.from(rename(textAt(bytes, start)));
  const renamed = Buffer.concat([bytes.subarray(0, start), name, bytes.subarray(bytes.indexOf(0, start))]);
  renamed.writeInt32BE(renamed.length - 1, 1);
  return renamed;
}
