import { setTimeout as sleep } from "node:timers/promises";
import type { Mutator } from "../../scripts/fuzz/mutator.ts";
import { type Answer, type Client, sha256 } from "../site/client.ts";
import { f1Finding, GOLD, runFinding } from "../site/invented-task.ts";
import { beginUpload, formOf } from "../site/raw-upload.ts";

export const SLOTS = 10;
const AT_ONCE_A_TEAM = 2;

export interface Taken {
  id: string;
  team: Client;
  sha256: string;
  f1: number;
  scored: boolean;
}

/** Teams that upload all the time, try again as the API tells them to, and withdraw a run when their slots are full. */
export class Uploaders {
  /** Every run that the site has answered for. */
  readonly taken: Taken[] = [];
  /** Whatever the site must never do. */
  readonly faults: string[] = [];
  cut = 0;
  #made = 0;
  #stopped = false;
  readonly #loops: Promise<void>[];

  constructor(
    teams: Client[],
    private readonly board: string,
    private readonly random: Mutator,
  ) {
    this.#loops = teams.flatMap((team) => {
      const holding: Taken[] = [];
      return Array.from({ length: AT_ONCE_A_TEAM }, () => this.#keepUploading(team, holding));
    });
  }

  async stop() {
    this.#stopped = true;
    await Promise.all(this.#loops);
  }

  /** Resolves once a run has been taken from now on, and it and all before it are scored. */
  async untilScoringIsBack() {
    const before = this.taken.length;
    while (this.taken.length === before) await sleep(20);
    await this.untilScored(this.taken.slice(0, before + 1));
  }

  async untilScored(runs = this.taken) {
    for (const run of runs) {
      while (!run.scored) {
        const { body } = await this.#insist(() => run.team.get(`/runs/${run.id}?wait=5`));
        run.scored = ["accepted", "withdrawn"].includes(body.status);
        if (!run.scored && body.status !== "queued") throw new Error(`A run is ${body.status ?? body.code}`);
      }
    }
  }

  async #insist(ask: () => Promise<Answer>) {
    for (; ; await sleep(200)) {
      const answer = await ask().catch(() => undefined);
      if (!answer) continue;
      if (answer.status < 500) return answer;
      if (answer.status !== 503 || !answer.headers.has("retry-after")) this.faults.push(`${answer.bytes}`);
    }
  }

  /** No two have the same bytes. A few are large enough to be streamed to the store. */
  #newRun() {
    const right = 1 + this.random.below(GOLD.length);
    return { content: runFinding(right, ++this.#made + (this.random.below(20) ? 0 : 1_200_000)), f1: f1Finding(right) };
  }

  async #breakOff(team: Client) {
    const form = formOf(this.#newRun().content);
    const upload = beginUpload(team, `${this.board}/runs`, form.length);
    await upload.send(form.subarray(0, 1 + this.random.below(form.length - 30)));
    await sleep(this.random.below(50));
    upload.socket.destroy();
    this.cut++;
  }

  async #makeRoom(team: Client, holding: Taken[]) {
    const oldest = holding.shift();
    if (!oldest) return;
    await this.untilScored([oldest]);
    await this.#insist(() => team.delete(`/runs/${oldest.id}`));
  }

  async #keepUploading(team: Client, holding: Taken[]) {
    for (; !this.#stopped; await sleep(100 + this.random.below(400))) {
      if (this.random.below(8) === 0) await this.#breakOff(team);
      const { content, f1 } = this.#newRun();
      const { status, body } = await this.#insist(() => team.upload(`${this.board}/runs`, content));
      if (body.code === "no-slots") {
        for (let freed = 0; freed < 3; freed++) await this.#makeRoom(team, holding);
      } else if (status < 300) {
        const run = { id: body.id, team, sha256: sha256(content), f1, scored: false };
        this.taken.push(run);
        if (holding.push(run) > SLOTS) this.faults.push(`A team holds ${holding.length} runs`);
      } else this.faults.push(`An upload got ${status} ${body.code}`);
    }
  }
}
