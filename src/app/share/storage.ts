import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Draft } from "../store/source.ts";

export interface StoredProject {
  id: string;
  name: string;
  /** What it holds, to tell it from others of the same name. */
  summary?: string;
  /** The project as a `.ctrace` file. */
  text: string;
  draft?: Draft;
  /** New at each save, so that a tab can tell that another has written since. */
  stamp: string;
  savedAt: number;
  /** It was split from a project that another tab had changed. */
  copy?: boolean;
}

/** How to open a project again. One that is neither stored nor an example is a new, untouched one. */
export interface Bookmark {
  stored?: string;
  example?: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  bookmarks: { key: "last"; value: Bookmark };
}

async function withDatabase<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>("countertrace", 1, {
    upgrade(created) {
      created.createObjectStore("projects", { keyPath: "id" });
      created.createObjectStore("bookmarks");
    },
  });
  return work(database).finally(() => database.close());
}

export const loadStored = (id: string): Promise<StoredProject | undefined> =>
  withDatabase((database) => database.get("projects", id));

export const listStored = async (): Promise<StoredProject[]> =>
  (await withDatabase((database) => database.getAll("projects"))).sort((a, b) => b.savedAt - a.savedAt);

export const deleteStored = (id: string): Promise<void> => withDatabase((database) => database.delete("projects", id));

/** Writes `record` unless what is stored under its id has another stamp than `expected`. Tells whether it did. */
export const store = (record: StoredProject, expected: string | undefined): Promise<boolean> =>
  withDatabase(async (database) => {
    const transaction = database.transaction("projects", "readwrite");
    const write = async (): Promise<boolean> => {
      const stored = await transaction.store.get(record.id);
      if (stored && stored.stamp !== expected) return false;
      await transaction.store.put(record);
      return true;
    };
    const [written] = await Promise.all([write(), transaction.done]);
    return written;
  });

/** A reload goes by the tab's own history entry, and a new tab by the database. */
export async function setBookmark(bookmark: Bookmark): Promise<void> {
  history.replaceState(bookmark, "");
  await withDatabase((database) => database.put("bookmarks", bookmark, "last"));
}

export const lastBookmark = async (): Promise<Bookmark | undefined> =>
  history.state ?? withDatabase((database) => database.get("bookmarks", "last"));
