import type { Download } from "@goldrun/platform";
import { create as contentDisposition } from "content-disposition";
import type { FastifyReply } from "fastify";

/** Always an attachment, so that nobody's file is ever shown as a page of this site. */
export async function sendDownload(reply: FastifyReply, download: Download): Promise<FastifyReply> {
  const size = await download.size?.();
  const content = await download.open();
  if (size !== undefined) reply.header("content-length", size);
  return reply.type(download.type).header("content-disposition", contentDisposition(download.name)).send(content);
}
