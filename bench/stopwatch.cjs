// Runs `node ARGS` once for its memory, then RUNS times more in turn with `node -e 0`, and prints the fastest of each.
// It is a process of its own because starting a child takes longer the larger its parent is, which would lengthen the unit.
const { spawnSync } = require("node:child_process");

function run(args) {
  const start = performance.now();
  const child = spawnSync(process.execPath, args, { stdio: ["ignore", "pipe", "pipe", "pipe"], maxBuffer: 2 ** 30 });
  if (child.status !== 0) throw new Error(`Status ${child.status}: ${child.stderr}${child.stdout}`.slice(0, 3000));
  return { seconds: (performance.now() - start) / 1000, mebibytes: Number(child.output[3]) / 1024 };
}

const [runs, ...args] = process.argv.slice(2);
const first = run(["--require", require.resolve("./peak-memory.cjs"), ...args]);
const turns = Array.from({ length: Number(runs) }, () => [run(["-e", "0"]), run(["-e", "0"]), run(args)]);
const fastest = (timed) => Math.min(...timed.map(({ seconds }) => seconds));
const unit = fastest(turns.flatMap((turn) => turn.slice(0, 2)));
console.log(JSON.stringify({ ...first, unit, seconds: fastest([first, ...turns.map((turn) => turn[2])]) }));
