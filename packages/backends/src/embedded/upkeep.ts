import type { Bridge } from "./bridge.ts";

export function keepUp(bridge: Bridge): () => void {
  const timer = setInterval(() => {
    bridge.enqueue("vacuum (analyze)");
    bridge.enqueue("checkpoint");
  }, 300_000);
  return () => clearInterval(timer);
}
