import { expose } from "comlink";
import { openFile, openPasted } from "../src/formats/open.ts";

const api = { openFile, openPasted };

export type OpenApi = typeof api;

expose(api);
