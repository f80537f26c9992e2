import { expose } from "comlink";
import { analyse } from "../src/checks/analysis.ts";
import { translate } from "../src/checks/translate.ts";
import type { Translation } from "../src/checks/translation.ts";
import type { Project } from "../src/model/project.ts";

const api = { translate: (project: Project): Translation => translate(analyse(project)) };

export type TranslateApi = typeof api;

expose(api);
