import { createTransport } from "nodemailer";

export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** The same on each attempt, so that a mail sent twice is shown once. Without an `@`, the sender's domain is added. */
  messageId: string;
}

export interface Mailer {
  send(mail: Mail): Promise<void>;
}

export function openMailer(smtpUrl: string, from: string): Mailer {
  const transport = createTransport({
    url: smtpUrl,
    dnsTimeout: 10_000,
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    socketTimeout: 30_000,
  });
  const domain = from.slice(from.lastIndexOf("@") + 1).replace(">", "");
  return {
    async send({ to, subject, text, messageId }) {
      await transport.sendMail({
        from,
        // As a string it would be read as a list, and a comma in it would add a recipient.
        to: { name: "", address: to },
        subject,
        text,
        messageId: messageId.includes("@") ? messageId : `<${messageId}@${domain}>`,
      });
    },
  };
}
