import type { Id } from "../../language/diagnostic.ts";
import { childrenOf } from "../../model/file/format.ts";
import { type Chart, isPseudo, type State, type Transition } from "../../model/project.ts";

/** A chart as it stood when this was made, indexed for walking. */
export class Graph {
  private readonly states: Map<Id, State>;
  private readonly children: Map<Id | undefined, State[]>;
  private readonly arrows = new Map<Id, { out: Transition[]; into: Transition[] }>();

  constructor({ states, transitions }: Chart) {
    this.states = new Map(states.map((state) => [state.id, state]));
    this.children = childrenOf(states);
    for (const { id } of states) this.arrows.set(id, { out: [], into: [] });
    for (const transition of transitions.filter(({ kind }) => kind !== "internal")) {
      this.arrows.get(transition.source)!.out.push(transition);
      this.arrows.get(transition.target)!.into.push(transition);
    }
  }

  state = (id: Id): State => this.states.get(id)!;
  childrenOf = (parent?: State): State[] => this.children.get(parent?.id) ?? [];
  parentOf = ({ parent }: State): State | undefined => (parent ? this.state(parent) : undefined);
  /** Internal transitions are no arrows. */
  out = ({ id }: State): Transition[] => this.arrows.get(id)!.out;
  into = ({ id }: State): Transition[] => this.arrows.get(id)!.into;
  targets = (state: State): State[] => this.out(state).map(({ target }) => this.state(target));
  sources = (state: State): State[] => this.into(state).map(({ source }) => this.state(source));

  /** Those of a parallel state that has enough of them to draw a divider. */
  regionsOf = (state?: State): State[] => {
    const regions = state?.kind === "parallel" ? this.childrenOf(state).filter((child) => !isPseudo(child)) : [];
    return regions.length > 1 ? regions : [];
  };

  /** A state and those around it, from the inside out. */
  path(state: State | undefined): State[] {
    return state ? [state, ...this.path(this.parentOf(state))] : [];
  }

  /** The innermost state that is or holds both. */
  common(a: State | undefined, b: State | undefined): State | undefined {
    const around = this.path(b);
    return this.path(a).find((state) => around.includes(state));
  }
}
