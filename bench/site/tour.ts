import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { useCases } from "@goldrun/platform";
import { type Client, ok } from "../../test/site/client.ts";
import { actingAs } from "../../test/site/command.ts";
import type { PageClient } from "../../test/site/page-client.ts";
import type { Growth, Size } from "../growth.ts";
import { timeGoldrun } from "../timing.ts";
import { forgetPeak, peakWithChildren } from "./measures.ts";

export type Operation = keyof typeof useCases;
type Values = Record<string, unknown>;

/** Uses a site through each of its interfaces, and records how long each step takes. */
export class Tour {
  /** What routes' parameters stand for, where a step does not say. */
  readonly place: Values = {};

  constructor(
    private readonly growth: Growth,
    private readonly size: Size,
    /** The site's process. */
    private readonly pid?: number,
  ) {}

  /** The memory is the site's, with its sandboxes. */
  async time<Result>(feature: string, work: () => Promise<Result>): Promise<Result> {
    if (this.pid) forgetPeak(this.pid);
    const start = performance.now();
    const result = await work();
    const seconds = (performance.now() - start) / 1000;
    const mebibytes = this.pid && peakWithChildren(this.pid);
    this.growth.record(feature, this.size, { seconds, mebibytes });
    return result;
  }

  /** The route with its parameters filled in, unless one of them has no value. */
  address(route: string, values: Values = {}): string | undefined {
    const address = route.replace(/:(\w+)/g, (unfilled, name) => String(values[name] ?? this.place[name] ?? unfilled));
    return address.includes(":") ? undefined : address;
  }

  /** Calls a use case over REST. `file` is the path of what it uploads. */
  rest(client: Client, operation: Operation, { file, ...values }: Values = {}) {
    const [method, route] = useCases[operation].route.split(" ") as [string, string];
    const address = this.address(route, values) as string;
    const withQuery = `${address}?${new URLSearchParams(values as Record<string, string>)}`;
    const content = typeof file === "string" && readFileSync(file);
    return this.time(`REST: ${operation}`, async () => {
      if (content) return ok(await client.upload(withQuery, content, basename(file)));
      return ok(await (method === "GET" ? client.get(withQuery) : client.send(method, address, values)));
    });
  }

  async page(browser: PageClient, route: string, query: Record<string, string>): Promise<void> {
    await this.time(`page: ${route}`, async () => {
      const { status } = await browser.get(`${this.address(route)}?${new URLSearchParams(query)}`);
      if (status >= 400) throw new Error(`${route} gave ${status}`);
    });
  }

  async command(client: Client | Record<string, string>, title: string, args: string[] = []): Promise<void> {
    const env = "url" in client ? actingAs(client as Client).env : client;
    const words = title.split(",")[0]?.split(" ") ?? [];
    this.growth.record(`goldrun ${title}`, this.size, await timeGoldrun([...words, ...args], 0, env));
  }
}
