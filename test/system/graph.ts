/** The reachable graph of `starts` and `next`, breadth first; undefined past `most` states. */
export function explore({ starts, next }, keyOf, most) {
  const nodes = new Map();
  const nodeOf = (state, depth) => {
    const key = keyOf(state);
    if (!nodes.has(key)) nodes.set(key, { state, depth, number: nodes.size, edges: [] });
    return nodes.get(key);
  };
  const first = starts.map((state) => nodeOf(state, 0));
  for (const node of nodes.values()) {
    if (nodes.size > most) return undefined;
    node.edges = next(node.state).map((edge) => ({ ...edge, target: nodeOf(edge.target, node.depth + 1) }));
  }
  return { first, nodes: [...nodes.values()] };
}

/** The coarsest strong bisimulation of two graphs that respects `look`, and whether it relates their starts. */
export function bisimilar(a, b, look = () => "") {
  const nodes = [...a.nodes, ...b.nodes];
  const sorted = (items) => [...new Set(items)].sort().join(" ");
  let signature = look;
  for (let count = 0; ; ) {
    const classes = new Map();
    const classOf = new Map();
    for (const node of nodes) {
      const key = signature(node, a.nodes[node.number] === node);
      if (!classes.has(key)) classes.set(key, classes.size);
      classOf.set(node, classes.get(key));
    }
    const startsOf = ({ first }) => sorted(first.map((node) => classOf.get(node)));
    if (classes.size === count) return startsOf(a) === startsOf(b);
    count = classes.size;
    signature = (node) =>
      `${classOf.get(node)}: ${sorted(node.edges.map(({ event, seconds, target }) => `${event ?? seconds}>${classOf.get(target)}`))}`;
  }
}

/** A shortest trace that one graph has and the other lacks, or undefined. An edge with no event is silent. */
export function traceDifference(a, b) {
  const close = (nodes) => {
    const closed = new Set(nodes);
    for (const node of closed) for (const { event, target } of node.edges) if (event === undefined) closed.add(target);
    return [...closed];
  };
  const pairs = new Map();
  const visit = (sides, trace) => {
    const closed = sides.map(close);
    const key = closed.map((nodes) => nodes.map(({ number }) => number).sort()).join("|");
    if (!pairs.has(key)) pairs.set(key, { edges: closed.map((nodes) => nodes.flatMap(({ edges }) => edges)), trace });
  };
  visit([a.first, b.first], []);
  for (const { edges, trace } of pairs.values()) {
    for (const event of new Set(edges.flat().flatMap((edge) => edge.event ?? []))) {
      const sides = edges.map((some) => some.filter((edge) => edge.event === event).map(({ target }) => target));
      if (sides.some((side) => side.length === 0)) return [...trace, event];
      if (pairs.size < 2000) visit(sides, [...trace, event]);
    }
  }
  return undefined;
}
