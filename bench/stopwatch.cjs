// Times `node ARGS` and `node -e 0` in turn, and prints the fastest of each in seconds.
// It is a process of its own because starting a child takes longer the larger its parent is, which would lengthen the unit.
const { spawnSync } = require("node:child_process");

function secondsOf(args) {
  const start = performance.now();
  spawnSync(process.execPath, args, { maxBuffer: 2 ** 30 });
  return (performance.now() - start) / 1000;
}

const [runs, ...args] = process.argv.slice(2);
const turns = Array.from({ length: Number(runs) }, () => ({
  unit: Math.min(secondsOf(["-e", "0"]), secondsOf(["-e", "0"])),
  seconds: args.length > 0 ? secondsOf(args) : 0,
}));
const fastest = (figure) => Math.min(...turns.map((turn) => turn[figure]));
console.log(JSON.stringify({ unit: fastest("unit"), seconds: fastest("seconds") }));
