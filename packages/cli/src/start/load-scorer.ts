// An `import` of these would also load all that they offer lazily, such as streams and promises.
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

interface Scorer {
  run(argv: string[]): Promise<void>;
  /** Keeps what V8 has compiled so far, for later starts. Only the build does this. */
  saveBytecode(): void;
}

/** Loads `scorer.cjs` as `require` would, but with the bytecode that the build left for this very Node, if any. */
export function loadScorer(dist: URL): Scorer {
  const source = new URL("scorer.cjs", dist);
  const bytecode = new URL(`scorer-${process.version}-${process.platform}-${process.arch}.bytecode`, dist);
  const script = new Script(`(function (module, require) {${readFileSync(source, "utf8")}\n})`, {
    filename: source.href,
    ...(existsSync(bytecode) && { cachedData: readFileSync(bytecode) }),
  });
  const loaded = { exports: {} as Pick<Scorer, "run"> };
  script.runInThisContext()(loaded, createRequire(source));
  return { run: loaded.exports.run, saveBytecode: () => writeFileSync(bytecode, script.createCachedData()) };
}
