import { S3Client } from "@aws-sdk/client-s3";
import type { S3Settings } from "../settings.ts";

const ignore = (): void => {};

export function s3Client({ endpoint, region, credentials }: S3Settings): S3Client {
  // The SDK is pinned to a version for Node 20. Its notice about later ones would break the log's JSON lines.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  return new S3Client({
    endpoint,
    region,
    // A copy, because the SDK writes its own fields into it.
    credentials: credentials && { ...credentials },
    // Stores other than Amazon's seldom have a host name for each bucket, or know the SDK's newer checksums.
    forcePathStyle: endpoint !== undefined,
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    // Its errors are thrown. With no logger, it would also print some of them to the console.
    logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    defaultsMode: "standard",
    // The SDK waits for ever unless told. `socketTimeout` counts silence, so a long transfer is not cut.
    requestHandler: {
      connectionTimeout: 3000,
      socketTimeout: 30_000,
      // A download holds its socket for as long as its reader takes, so a cap would let slow readers block uploads.
      httpAgent: { maxSockets: Number.POSITIVE_INFINITY },
      httpsAgent: { maxSockets: Number.POSITIVE_INFINITY },
    },
  });
}
