// Figures as the screens and messages show them.

const UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["m", 60],
  ["s", 1],
] as const;

/** The two largest units, rounded up to a second: "45s", "9m 38s", "3d 4h". */
export function formatDuration(ms: number): string {
  let seconds = Math.max(0, Math.ceil(ms / 1000));
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  if (first < 0) return "0s";
  const parts: string[] = [];
  for (const [unit, size] of UNITS.slice(first, first + 2)) {
    if (seconds >= size) parts.push(`${Math.floor(seconds / size)}${unit}`);
    seconds %= size;
  }
  return parts.join(" ");
}

/** Local time: "14:05" for today, "2027-02-01 14:05" for any other day. */
export function formatMoment(atMs: number, now: number): string {
  const at = new Date(atMs);
  const two = (value: number): string => String(value).padStart(2, "0");
  const time = `${two(at.getHours())}:${two(at.getMinutes())}`;
  if (at.toDateString() === new Date(now).toDateString()) return time;
  return `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())} ${time}`;
}

/** "950", "7.2K", "131K", "1M". */
export function formatCount(count: number): string {
  const [size, unit] = count >= 999_500 ? [1e6, "M"] : count >= 1000 ? [1e3, "K"] : [1, ""];
  const scaled = count / size;
  return `${Number(scaled.toFixed(size > 1 && scaled < 10 ? 1 : 0))}${unit}`;
}

/** A gauge of `width` cells. */
export function formatBar(fraction: number, width: number): string {
  const filled = Math.round(Math.min(1, Math.max(0, fraction || 0)) * width);
  return "█".repeat(filled) + "░".repeat(width - filled);
}

/** "1 step", "1,200 steps". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
