import type { Budget } from "./budget.ts";
import { CommandWriter, type Jump, literal, type Packing } from "./command-code.ts";
import type { Command, CommandNetwork, Rule } from "./commands.ts";
import { evaluate, unroll } from "./generate.ts";
import type { Batch } from "./space.ts";

/** Consecutive rules, from `from` up to `to`. */
export interface Stretch {
  from: number;
  to: number;
  /** Adds their transitions from the state at an offset. At a fault or a bound it gives up, and returns false. */
  run: ((states: Int32Array, at: number, batch: Batch) => boolean) | undefined;
}

/** The most nodes that a rule may unfold into, and the most that one run may pass. A loop of gotos exceeds both. */
const MAX_NODES = 500;
const MAX_STEPS = 20_000;
class TooLarge {}

/** A function takes no further rule once its source is this long, so that it is still optimised quickly. */
const STRETCH_LENGTH = 8000;

/** Small rules as plain functions, with gotos unfolded and words in locals. `width` is that of a whole state. */
export function inlineRules(network: CommandNetwork, packing: Packing, width: number, budget: Budget): Stretch[] {
  const stretches: { from: number; to: number; source: string }[] = [];
  for (let rule = 0; rule < network.rules.length; rule++) {
    budget.checkTime();
    const source = ruleSource(network, rule, packing, width);
    const last = stretches.at(-1);
    if (source && last?.source && last.source.length < STRETCH_LENGTH) {
      last.to++;
      last.source += source;
    } else stretches.push({ from: rule, to: rule + 1, source });
  }
  return stretches.map(({ from, to, source }) => ({
    from,
    to,
    run: source ? evaluate(`return function (states, at, batch) {${source} return true; };`) : undefined,
  }));
}

/** Empty if the rule is too large. */
function ruleSource({ blocks, rules }: CommandNetwork, rule: number, packing: Packing, width: number): string {
  const used = new Set([packing.label]);
  const write = (): string => new Inliner(blocks, rules[rule], rule, packing, width, used).way(() => "", 0);
  try {
    // The first pass finds the words in use, which a fork has to save.
    write();
  } catch (thrown) {
    if (thrown instanceof TooLarge) return "";
    throw thrown;
  }
  const locals = [...used].map((word) => `w${word} = ${word < packing.width ? `states[at + ${word} | 0]` : 0}`);
  return `{ let ${locals.join()}; ${write()} }`;
}

class Inliner extends CommandWriter {
  /** The labels of the current way and block, and the place in the rule of the block after it. */
  private wayLabel = 0;
  private blockLabel = 0;
  private place = 0;
  private labels = 0;
  private nodes = 0;
  private steps = 0;
  /** How often the enclosing picks run the current node. */
  private repeats = 1;

  constructor(
    private readonly blocks: Command[],
    private readonly rule: Rule,
    private readonly index: number,
    packing: Packing,
    private readonly width: number,
    private readonly used: Set<number>,
  ) {
    super(packing);
  }

  /** One way through: the end of a block, then the rule's blocks from `place` on, then the transition. */
  way(first: () => string, place: number): string {
    const outer = [this.wayLabel, this.blockLabel, this.place];
    const label = ++this.labels;
    this.wayLabel = label;
    const bodies = [first, ...this.rule.slice(place).map((block) => () => this.command(this.blocks[block]))];
    const parts = bodies.map((body, i) => {
      this.blockLabel = ++this.labels;
      this.place = place + i;
      return `l${this.blockLabel}: {${body()}}`;
    });
    [this.wayLabel, this.blockLabel, this.place] = outer;
    return `l${label}: {${parts.join("")} ${this.transition()}}`;
  }

  private transition(): string {
    const { width, packing, used } = this;
    const word = (w: number): string => (w < packing.width && used.has(w) ? `w${w}` : `states[at + ${w} | 0]`);
    return `batch.reserve(1);
      const count = batch.count++, targets = batch.targets, to = Math.imul(count, ${width});
      ${unroll(width, (w) => `targets[to + ${w} | 0] = ${word(w)};`)}
      batch.events[count] = w${packing.label};
      batch.rules[count] = ${this.index};`;
  }

  protected nested(write: () => string): string {
    this.steps += this.repeats;
    if (++this.nodes > MAX_NODES || this.steps > MAX_STEPS) throw new TooLarge();
    return write();
  }

  protected load(word: number): string {
    this.used.add(word);
    return `w${word}`;
  }

  protected store(word: number, value: string): string {
    return `${this.load(word)} = ${value};`;
  }

  protected jump(command: Jump): string {
    const each = (piece: (word: number) => string): string => [...this.used].map(piece).join("");
    const fork = (ways: string): string => `{${each((w) => `const s${w} = w${w};`)} ${ways}} break l${this.wayLabel};`;
    const way = (first: () => string): string => each((w) => `w${w} = s${w};`) + this.way(first, this.place);
    switch (command.kind) {
      case "choose":
        return fork(command.options.map((option) => way(() => this.command(option))).join(""));
      case "pick": {
        const { repeats } = this;
        this.repeats *= Math.max(1, command.max - command.min + 1);
        const body = way(() => this.assign(command.variable, "choice") + this.command(command.body));
        this.repeats = repeats;
        return fork(
          `for (let choice = ${literal(command.min)}; choice <= ${literal(command.max)}; choice++) {${body}}`,
        );
      }
      case "goto":
        return `${this.command(this.blocks[command.block])} break l${this.blockLabel};`;
      case "blocked":
        return `break l${this.wayLabel};`;
      default:
        return "return false;";
    }
  }
}
