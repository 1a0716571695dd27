/** `counted(2, "run")` is "2 runs". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function inBytes(size: number): string {
  if (size < 1000) return counted(size, "byte");
  const [unit, scale] = size < 1e6 ? ["KB", 1e3] : ["MB", 1e6];
  return `${(size / scale).toLocaleString("en", { maximumFractionDigits: 1 })} ${unit}`;
}
