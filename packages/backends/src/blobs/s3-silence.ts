import { HeadBucketCommand, type S3Client, S3ServiceException } from "@aws-sdk/client-s3";
import { Unavailable } from "../unavailable.ts";

const SUSPECT_MS = 2000;
const PROBE_MS = 3000;

export type Watched = <Result>(request: (options: { abortSignal: AbortSignal }) => Promise<Result>) => Promise<Result>;

/**
 * Fails the requests to a store that has hung, for which the SDK would wait half a minute at each of three tries.
 * A request's own timeout could not tell that from a long transfer, so a small request is tried beside it.
 */
export function failWhenSilent(client: S3Client, Bucket: string): Watched {
  let probing: Promise<boolean> | undefined;

  /** A refusal is an answer too. */
  const answers = (): Promise<boolean> =>
    client.send(new HeadBucketCommand({ Bucket }), { abortSignal: AbortSignal.timeout(PROBE_MS) }).then(
      () => true,
      (error: unknown) => error instanceof S3ServiceException,
    );

  return async (request) => {
    const giveUp = new AbortController();
    let ended = false;
    const timer = setTimeout(async () => {
      probing ??= answers().finally(() => {
        probing = undefined;
      });
      const alive = await probing;
      if (ended) return;
      if (alive) timer.refresh();
      else giveUp.abort();
    }, SUSPECT_MS);
    try {
      return await request({ abortSignal: giveUp.signal });
    } catch (error) {
      throw giveUp.signal.aborted ? new Unavailable("The store has stopped answering.") : error;
    } finally {
      ended = true;
      clearTimeout(timer);
    }
  };
}
