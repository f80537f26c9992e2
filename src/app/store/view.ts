import { create } from "zustand";
import type { Id, Origin } from "../../language/diagnostic.ts";

interface ViewState {
  /** The scenario or text model that fills the centre; with none, the charts do. */
  model?: Id;
  selection: Id[];
  /** Elements that the centre should bring into view. Each request is a new object. */
  focus?: { elements: Id[] };
  /** Where the user last asked to go. Each request is a new object. */
  place?: Origin;
  /** The check that the list shows in full. */
  check?: Id;
}

export const useView = create<ViewState>(() => ({ selection: [] }));

export const select = (selection: Id[]): void => useView.setState({ selection });

export const showModel = (model: Id | undefined): void => useView.setState({ model });

export const focusOn = (elements: Id[]): void => useView.setState({ focus: { elements } });
