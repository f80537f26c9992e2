import type { Vocabulary } from "../generate/cspm/vocabulary.ts";
import type { Diagnostic } from "../language/diagnostic.ts";
import type { TextModel } from "../model/project.ts";
import type { Question } from "../system/question.ts";
import { listed } from "./words.ts";

/** The words of a CSPm expression, and of the definitions that it leads to. */
function wordsFrom(expression: string, models: TextModel[]): Set<string> {
  const wordsOf = (text: string): string[] => text.replace(/--.*/g, "").match(/\w+/g) ?? [];
  const definitions = models.flatMap(({ text }) => text.split(/^(?=\w)/m)).map(wordsOf);
  const words = new Set(wordsOf(expression));
  for (const word of words) for (const used of definitions.filter(([name]) => name === word).flat()) words.add(used);
  return words;
}

/** A warning if the question's specification speaks of messages that its system hides. */
export function hiddenFrom(question: Question, models: TextModel[], vocabulary: Vocabulary): Diagnostic[] {
  const { system, origin } = question;
  const words = wordsFrom(question.kind === "refinement" ? question.specification : "", models);
  const { routes = [], hidden } = question.kind === "conformance" ? question.model : {};
  const unseen = [...system.hidden].filter(
    (channel) =>
      words.has(vocabulary.name(channel)) ||
      (!hidden?.has(channel) && routes.some((route) => route.channel === channel)),
  );
  if (unseen.length === 0) return [];
  const names = listed(unseen.map(({ name }) => name));
  const message = `${system.name} hides ${names}, so what the specification says of that is not checked.`;
  return [{ severity: "warning", code: "hidden-event", message, origin }];
}
