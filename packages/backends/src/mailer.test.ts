import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { expect, test } from "vitest";
import { openMailer } from "./mailer.ts";

test("a mail reaches its one recipient, its subject adds no header, and a server that is down is an error", async () => {
  const received: { to: string[]; body: string }[] = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    async onData(stream, session, done) {
      received.push({ to: session.envelope.rcptTo.map(({ address }) => address), body: await text(stream) });
      done();
    },
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  const { port } = smtp.server.address() as AddressInfo;
  const mailer = openMailer(`smtp://127.0.0.1:${port}`, "Tasks <tasks@example.org>");
  const mail = { to: "team@example.org", subject: "Hi\r\nBcc: other@example.org", text: "Scored.", messageId: "one" };

  await mailer.send(mail);
  expect(received.map(({ to }) => to)).toEqual([["team@example.org"]]);
  expect(received[0]?.body).toContain("Message-ID: <one@example.org>");
  expect(received[0]?.body).not.toMatch(/^Bcc:/m);

  await new Promise<void>((resolve) => smtp.close(resolve));
  await expect(mailer.send(mail)).rejects.toThrow("ECONNREFUSED");
});
