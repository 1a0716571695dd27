import { z } from "zod";

const NOT_AN_ADDRESS = "Give an e-mail address, such as name@example.org.";

export const email = z
  .string({ error: NOT_AN_ADDRESS })
  .trim()
  .toLowerCase()
  .pipe(z.email({ pattern: z.regexes.html5Email, error: NOT_AN_ADDRESS }).max(254, "Use at most 254 characters."));
