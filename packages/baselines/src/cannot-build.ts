/** The released data cannot give this baseline a run. The message says why, for people. */
export class CannotBuild extends Error {
  override readonly name = "CannotBuild";
}
