/** The strongly connected components of a graph, each after those that it leads to, by Tarjan's algorithm. */
export function stronglyConnected<Node>(
  nodes: Iterable<Node>,
  successorsOf: (node: Node) => readonly Node[],
): Node[][] {
  const components: Node[][] = [];
  const lowest = new Map<Node, number>();
  const open: Node[] = [];
  const enter = (node: Node): { node: Node; position: number; successors: readonly Node[]; next: number } => {
    lowest.set(node, open.length);
    return { node, position: open.push(node) - 1, successors: successorsOf(node), next: 0 };
  };
  for (const start of nodes) {
    const path = lowest.has(start) ? [] : [enter(start)];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const successor = top.successors[top.next];
      if (top.next === top.successors.length) {
        if (lowest.get(path.pop()!.node) !== top.position) continue;
        components.push(open.splice(top.position));
        for (const node of components.at(-1)!) lowest.set(node, Number.POSITIVE_INFINITY);
      } else if (lowest.has(successor)) {
        lowest.set(top.node, Math.min(lowest.get(top.node)!, lowest.get(successor)!));
        top.next++;
      } else path.push(enter(successor));
    }
  }
  return components;
}
