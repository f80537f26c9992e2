import type { LucideIcon } from "lucide-react";
import { create } from "zustand";

export interface Choice {
  label: string;
  icon?: LucideIcon;
  /** Quiet text after the label, which a search reads too. */
  detail?: string;
  /** Words that only a search reads. */
  group?: string;
  shortcut?: string;
  checked?: boolean;
  run(): void;
}

/** A question that is answered by typing and choosing from a list. */
export interface Picker {
  title: string;
  /** What the field starts with. */
  text?: string;
  /** What is said in place of an empty list. */
  nothing?: string;
  choices(typed: string): Choice[];
}

/** What lies over the app. */
export const useOverlay = create<{ shown?: Picker | "shortcuts" }>(() => ({}));

export const ask = (picker: Picker): void => useOverlay.setState({ shown: picker });

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The choices that hold every word typed, whatever its case and accents; those whose label fits best come first. */
function matching(choices: Choice[], typed: string): Choice[] {
  const query = plain(typed).trim();
  const words = query.split(/\s+/);
  const rank = (choice: Choice): number => {
    const label = plain(choice.label);
    const whole = `${label} ${plain(choice.detail ?? choice.group ?? "")}`;
    const inLabel = words.every((word) => label.includes(word));
    return [label === query, label.startsWith(query), inLabel, words.every((word) => whole.includes(word))].indexOf(
      true,
    );
  };
  const ranks = choices.map(rank);
  return [0, 1, 2, 3].flatMap((wanted) => choices.filter((_, index) => ranks[index] === wanted));
}

export const choose = (title: string, choices: Choice[], nothing?: string): void =>
  ask({ title, nothing, choices: (typed) => matching(choices, typed) });
