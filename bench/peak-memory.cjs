// Loaded before a command, to write its peak resident memory in KiB to descriptor 3.
const { readFileSync, writeSync } = require("node:fs");

if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => {
    // On Linux, maxRSS starts at the size of the parent process.
    const ofLinux = process.platform === "linux" && /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
    writeSync(3, String(ofLinux ? ofLinux[1] : process.resourceUsage().maxRSS));
  });
}
