const MOST_LISTED = 6;

/** `a, b and c`. A long list is cut short. */
export function listed(items: string[], conjunction: "and" | "or" = "and"): string {
  const shown =
    items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED - 1), `${items.length - MOST_LISTED + 1} more`] : items;
  return shown.length <= 1 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

export const counted = (count: number, noun: string): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A text that is longer than this is not used as a name in a sentence. */
export const LONGEST_NAME = 32;
