import { create } from "zustand";
import { persist } from "zustand/middleware";

export interface Preferences {
  theme: "system" | "light" | "dark";
  codeShown: boolean;
  tab: "source" | "kiltera" | "cspm";
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", codeShown: true, tab: "kiltera" }), { name: "countertrace" }),
);
