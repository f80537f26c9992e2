import type { Id } from "../language/diagnostic.ts";
import { type Chart, isPseudo, type State, type Transition } from "../model/project.ts";

/** A chart as it is drawn, for telling what a run means in it. */
export class Outline {
  readonly chart: Chart;
  readonly #states: Map<Id, State>;

  constructor(chart: Chart) {
    this.chart = chart;
    this.#states = new Map(chart.states.map((state) => [state.id, state]));
  }

  state(id: Id): State {
    return this.#states.get(id)!;
  }

  /** The state and those around it, innermost first. */
  ancestry(id: Id | undefined): Id[] {
    return id === undefined ? [] : [id, ...this.ancestry(this.state(id).parent)];
  }

  /** `the transition from A to B`. */
  describe({ source, target, kind }: Transition): string {
    const [from, to] = [source, target].map((id) => this.state(id).name);
    return kind === "internal" ? `the internal transition of ${from}` : `the transition from ${from} to ${to}`;
  }

  /** Which of the `winners` kept an enabled transition from firing, and by what rule. */
  defeat(loser: Transition, winners: Id[]): string {
    const rivals = this.chart.transitions.filter(({ id }) => winners.includes(id));
    const around = this.ancestry(loser.source);
    const isInner = ({ source }: Transition): boolean => this.ancestry(source).includes(loser.source);
    const winner = rivals.find((rival) => isInner(rival) || around.includes(rival.source)) ?? rivals[0];
    const scxmlRule = winner.source !== loser.source && isInner(winner) ? "starts further in" : "comes earlier";
    const rule = this.chart.semantics === "statemate" ? "has at least as high a scope" : scxmlRule;
    return `${this.describe(winner)}, which ${rule}`;
  }

  /** The states that the start and the `fired` transitions may have entered, if only within a step. It errs towards more. */
  touchedBy(fired: ReadonlySet<Id>): Set<Id> {
    const { states, transitions } = this.chart;
    const touched = new Set<Id>();
    const defaulted = new Set<Id | undefined>();
    const childrenOf = (id: Id | undefined): State[] => states.filter(({ parent }) => parent === id);
    const enterDefault = (id: Id | undefined): void => {
      if (defaulted.has(id)) return;
      defaulted.add(id);
      const children = childrenOf(id);
      const first =
        children.find(({ kind }) => kind === "start") ??
        children.find(({ initial }) => initial) ??
        children.find((child) => !isPseudo(child));
      if (first && (id === undefined || this.state(id).kind !== "parallel")) enter(first.id);
      else for (const child of children) if (!isPseudo(child)) enter(child.id);
    };
    const entered = new Set<Id>();
    const enter = (id: Id): void => {
      if (entered.has(id)) return;
      entered.add(id);
      const path = this.ancestry(id);
      for (const outer of path) touched.add(outer);
      for (const outer of path.filter((each) => each !== id && this.state(each).kind === "parallel"))
        for (const region of childrenOf(outer)) if (!path.includes(region.id) && !isPseudo(region)) enter(region.id);
      const { kind, parent } = this.state(id);
      if (!isPseudo({ kind })) enterDefault(id);
      else if (kind !== "choice") {
        const onward = transitions.filter(({ source }) => source === id);
        for (const { target } of onward) enter(target);
        if (onward.length === 0) enterDefault(parent);
      }
    };
    enterDefault(undefined);
    for (const { id, target, kind } of transitions) if (fired.has(id) && kind !== "internal") enter(target);
    return touched;
  }
}
