import { CSC, einsum, SparseTensor } from "@terrace-ir/preset";

/** The rank of each page, for a matrix whose entry `i, j` is the weight of a link from page `i` to page `j`. */
export async function pageRank(links: SparseTensor<"f64">, damping = 0.85, tolerance = 1e-12): Promise<Float64Array> {
  const [pages, targets] = links.shape;
  if (pages !== targets) throw new RangeError(`the matrix must be square, not ${pages} by ${targets}`);
  const options = { element: "f64", formats: [CSC, "dense"] } as const;
  const outgoing = await einsum("ij,j->i", options);
  const follow = await einsum("ij,i->j", options);

  // By columns, each page gathers from those that link to it, so threads can share the pages.
  const byTarget = SparseTensor.fromTriplets(links.toTriplets(), { format: CSC });
  const weights = outgoing(byTarget, new Float64Array(pages).fill(1)).data;
  byTarget.moveTo(follow.program);

  let ranks = new Float64Array(pages).fill(1 / pages);
  for (let change = Infinity; change > tolerance; ) {
    const shares = ranks.map((rank, i) => (weights[i] > 0 ? (damping * rank) / weights[i] : 0));
    const followed = follow(byTarget, shares).data;
    // Whoever follows no link, as on a page that has none, jumps to any page.
    const jump = (1 - followed.reduce((sum, each) => sum + each, 0)) / pages;
    const next = followed.map((each) => each + jump);
    change = next.reduce((sum, each, i) => sum + Math.abs(each - ranks[i]), 0);
    ranks = next;
  }
  byTarget.dispose();
  for (const { program } of [outgoing, follow]) program.dispose();
  return ranks;
}
