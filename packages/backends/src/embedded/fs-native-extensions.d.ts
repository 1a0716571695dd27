declare module "fs-native-extensions" {
  /** Takes an exclusive lock that the system frees when the descriptor closes. False if another holds it. */
  export function tryLock(fd: number): boolean;
}
