import type { Context } from "../context.ts";
import { type DerivationRow, derivations } from "./tables.ts";

/** What the queue must know of a derivation. */
export const TICKET = { hash: derivations.hash, lane: derivations.lane, yields: derivations.yields };
export type Ticket = Pick<DerivationRow, keyof typeof TICKET>;

export async function queueAll({ queue }: Context, tickets: Ticket[]): Promise<void> {
  for (const yields of [false, true]) {
    for (const lane of ["fast", "slow"] as const) {
      const some = tickets.filter((ticket) => ticket.lane === lane && ticket.yields === yields);
      if (some.length > 0)
        await queue.add(
          lane,
          some.map(({ hash }) => hash),
          yields,
        );
    }
  }
}
