import { type Budget, Ints } from "./budget.ts";
import { CommandWriter, type Jump, literal, type Packing } from "./command-code.ts";
import { type Command, MAX_GOTOS, type Rule, type Term } from "./commands.ts";
import { evaluate } from "./generate.ts";

/** How the ways through a rule end, other than by being blocked. The machine's words are as the way left them. */
export interface Ways {
  complete(): void;
  fault(): void;
  bound(bound: number, widen: boolean): void;
}

/** A function of generated code. One that runs a command returns the block to go to, or `DONE` or `BACK`. */
type Piece = (choice: number) => number;
const DONE = -1;
const BACK = -2;

/** Past this nesting or this many nodes the rest goes into other pieces, so that each can be parsed and optimised. */
const PIECE_DEPTH = 48;
const PIECE_NODES = 600;

/**
 * Runs any rule, however large, with no recursion across gotos or forks. Code is generated piece by piece as it is
 * first reached. Writes are kept on a trail, and undone to try the next way.
 */
export class Machine extends CommandWriter {
  /** The words of the state, the scratch variables and the label. */
  readonly words: Int32Array;
  /** The label at which the last run was given up. */
  lastLabel = 0;
  /** The blocks come first. */
  private readonly pieces: Piece[] = [];
  /** Pairs of a word and its former value. */
  private readonly trail: Ints;
  /** Open forks, as `[piece, next choice, last choice, length of the trail, place in the rule]`. */
  private readonly forks: Ints;
  private place = 0;
  private depth = 0;
  private nodes = 0;

  constructor(
    blocks: Command[],
    packing: Packing,
    private readonly ways: Ways,
    private readonly budget: Budget,
  ) {
    super(packing);
    this.words = new Int32Array(packing.label + 1);
    this.trail = new Ints(budget);
    this.forks = new Ints(budget);
    for (const block of blocks) this.piece(() => this.command(block));
  }

  /** A function that gives the term's value in the machine's words. */
  compile(term: Term): () => number {
    const piece = this.termPiece(term);
    return () => this.pieces[piece](0);
  }

  /** Takes every way through a rule, and leaves the words as they were. Returns false if it took too many gotos. */
  run(rule: Rule): boolean {
    const { pieces, forks } = this;
    let gotos = 0;
    let next = DONE;
    forks.length = 0;
    this.place = 0;
    for (;;) {
      if (next >= 0) {
        if (++gotos > MAX_GOTOS) break;
        this.budget.work(1);
        next = pieces[next](0);
      } else if (next === BACK) {
        if (forks.length === 0) break;
        next = this.resume();
      } else if (this.place < rule.length) next = pieces[rule[this.place++]](0);
      else {
        this.ways.complete();
        next = BACK;
      }
    }
    this.lastLabel = this.words[this.packing.label];
    this.undo(0);
    return next === BACK;
  }

  /** Forgets a run that a limit interrupted. */
  reset(): void {
    this.undo(0);
  }

  private resume(): number {
    const { items } = this.forks;
    const fork = this.forks.length - 5;
    const choice = items[fork + 1]++;
    if (choice === items[fork + 2]) this.forks.length = fork;
    this.undo(items[fork + 3]);
    this.place = items[fork + 4];
    this.budget.work(1);
    return this.pieces[items[fork]](choice);
  }

  private undo(length: number): void {
    const { trail, words } = this;
    for (let at = trail.length - 2; at >= length; at -= 2) words[trail.items[at]] = trail.items[at + 1];
    trail.length = length;
  }

  private readonly write = (word: number, value: number): void => {
    const at = this.trail.extend(2);
    this.trail.items[at] = word;
    this.trail.items[at + 1] = this.words[word];
    this.words[word] = value;
  };

  private readonly fork = (piece: number, first: number, last: number): void => {
    if (first > last) return;
    const at = this.forks.extend(5);
    const { items } = this.forks;
    items[at] = piece;
    items[at + 1] = first;
    items[at + 2] = last;
    items[at + 3] = this.trail.length;
    items[at + 4] = this.place;
  };

  private piece(body: () => string): number {
    const { pieces, words, write, fork, ways } = this;
    const index = pieces.length;
    pieces.push((choice) => {
      this.budget.checkTime();
      this.depth = this.nodes = 0;
      const source = `return (function (choice) { let next; ${body()} return ${DONE}; });`;
      pieces[index] = evaluate<Piece>(source, { pieces, words, write, fork, ways });
      return pieces[index](choice);
    });
    return index;
  }

  private get isFull(): boolean {
    return this.depth > PIECE_DEPTH || this.nodes > PIECE_NODES;
  }

  protected nested(write: () => string): string {
    this.depth++;
    this.nodes++;
    const source = write();
    this.depth--;
    return source;
  }

  override term(term: Term): string {
    return this.depth <= 2 * PIECE_DEPTH ? super.term(term) : `pieces[${this.termPiece(term)}](0)`;
  }

  protected override test(term: Term): string {
    return this.depth <= 2 * PIECE_DEPTH ? super.test(term) : this.term(term);
  }

  override command(command: Command): string {
    const compound = command.kind === "sequence" || command.kind === "if" || command.kind === "switch";
    if (!compound || !this.isFull) return super.command(command);
    return `if ((next = pieces[${this.piece(() => this.command(command))}](0)) !== ${DONE}) return next;`;
  }

  private termPiece(term: Term): number {
    return this.piece(() => `return ${this.term(term)};`);
  }

  protected load(word: number): string {
    return `words[${word}]`;
  }

  protected store(word: number, value: string): string {
    return `write(${word}, ${value});`;
  }

  protected jump(command: Jump): string {
    const fork = (first: number, last: number, body: () => string): string =>
      `fork(${this.piece(body)}, ${literal(first)}, ${literal(last)}); return ${BACK};`;
    switch (command.kind) {
      case "choose":
        return fork(0, command.options.length - 1, () => {
          const cases = command.options.map((option, index) => `case ${index}: {${this.command(option)}} break;`);
          return `switch (choice) {${cases.join("")}}`;
        });
      case "pick":
        return fork(
          command.min,
          command.max,
          () => this.assign(command.variable, "choice") + this.command(command.body),
        );
      case "goto":
        return `return ${literal(command.block)};`;
      case "blocked":
        return `return ${BACK};`;
      case "fault":
        return `ways.fault(); return ${BACK};`;
      case "bound":
        return `ways.bound(${literal(command.bound)}, ${Boolean(command.widen)}); return ${BACK};`;
    }
  }
}
