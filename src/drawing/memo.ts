/** Remembers the answers of a pure function, for keys of about `room` characters in all. Those in use stay longest. */
export function memo<T>(room: number): (key: string, compute: () => T) => T {
  let [recent, older, used] = [new Map<string, T>(), new Map<string, T>(), 0];
  return (key, compute) => {
    const known = recent.get(key);
    if (known !== undefined) return known;
    const value = older.get(key) ?? compute();
    used += key.length;
    if (used > room) [recent, older, used] = [new Map(), recent, key.length];
    recent.set(key, value);
    return value;
  };
}
