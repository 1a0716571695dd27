import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

export interface ReceivedMail {
  to: string;
  subject: string;
  messageId: string;
  text: string;
}

function parse(to: string, raw: string): ReceivedMail {
  const [head = "", ...body] = raw.split("\r\n\r\n");
  const header = (name: string) => new RegExp(`^${name}: (.*)`, "m").exec(head.replaceAll("\r\n ", " "))?.[1] ?? "";
  const sent = body.join("\r\n\r\n");
  const unquoted = () => decodeURIComponent(sent.replaceAll("=\r\n", "").replaceAll("%", "%25").replaceAll("=", "%"));
  const text = header("Content-Transfer-Encoding") === "quoted-printable" ? unquoted() : sent;
  return { to, subject: header("Subject"), messageId: header("Message-ID"), text };
}

export type MailServer = Awaited<ReturnType<typeof mailServer>>;

/** A real SMTP server on loopback, which can be stopped and started again on its port. */
export async function mailServer() {
  const received: ReceivedMail[] = [];
  /** By recipient: the reply that it gets in place of 250. */
  const replies = new Map<string, [code: number, text: string]>();
  const hooks = { beforeAccepting: async () => {} };
  let smtp: SMTPServer;

  async function start(port: number) {
    smtp = new SMTPServer({
      authOptional: true,
      disabledCommands: ["STARTTLS"],
      disableReverseLookup: true,
      closeTimeout: 100,
      onRcptTo({ address }, _session, done) {
        const reply = replies.get(address);
        done(reply && Object.assign(new Error(reply[1]), { responseCode: reply[0] }));
      },
      async onData(stream, { envelope }, done) {
        const raw = await text(stream);
        await hooks.beforeAccepting();
        received.push(...envelope.rcptTo.map(({ address }) => parse(address, raw)));
        done();
      },
    });
    await once(smtp.listen(port, "127.0.0.1"), "listening");
    return (smtp.server.address() as AddressInfo).port;
  }

  const port = await start(0);
  return {
    url: `smtp://127.0.0.1:${port}`,
    received,
    replies,
    hooks,
    to: (address: string) => received.filter((mail) => mail.to === address),
    start: () => start(port),
    stop: () => new Promise<void>((resolve) => smtp.close(resolve)),
  };
}

/** The first link in a mail. */
export const linkIn = (mail?: ReceivedMail) => new URL(/https?:\/\/\S+\/\S+/.exec(mail?.text ?? "")?.[0] ?? "");
