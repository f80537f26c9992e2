import { useState } from "react";
import type { Id } from "../../language/diagnostic.ts";
import { useView } from "../store/view.ts";

/** Which element of a sidebar list is being edited. Going to a place in one of its texts starts that. */
export function useEditing(): [Id | undefined, (element?: Id) => void] {
  const [editing, setEditing] = useState<Id>();
  const place = useView((view) => view.place);
  const [seen, setSeen] = useState(place);
  if (place !== seen) {
    setSeen(place);
    setEditing(place?.field ? place.element : undefined);
  }
  return [editing, setEditing];
}

/** The place that the user last went to, if it is in one of `elements`. */
export const usePlaceIn = (elements: { id: Id }[]): object | undefined =>
  useView(({ place }) => (elements.some(({ id }) => id === place?.element) ? place : undefined));
