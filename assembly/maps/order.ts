// Units of items that are practised together: the local moves of the Louvain method (Blondel et al.,
// 2008). Two answers of a student, `lag` apart, link their items with the weight 1 / lag. The links
// are read from the log as they are needed, so there is no table of pairs.
import { addAt, f32At, Log, setAt, u32At } from "./log";

const MOST_LAG: i32 = 4;
const WEIGHTS = memory.data<f32>([1, 1.0 / 2, 1.0 / 3, 1.0 / 4]);

/** A node is an item, or some that have been joined. Every array but the first two is by node. */
@unmanaged
export class Nodes {
  node: usize; // u32 [answers]
  /** u32 [answers]: the positions of the answers, by node */
  position: usize;
  first: usize; // u32 [nodes + 1]
  count: u32;
  unit: usize; // u32
  /** f32: each unit's share of all answers */
  share: usize;
  /** f32, zeroed, and u32: the node's links to each unit, and the units that have any */
  links: usize;
  linked: usize;
}

/** Moves each node to the unit that raises modularity most, and counts those that moved. */
export function mapsJoinNeighbours(log: Log, nodes: Nodes, resolution: f32): u32 {
  const answers = log.answers;
  const students = log.student;
  const items = log.item;
  const nodeOf = nodes.node;
  const units = nodes.unit;
  const links = nodes.links;
  let moved: u32 = 0;
  for (let node: u32 = 0; node < nodes.count; node++) {
    const first = u32At(nodes.first, node);
    const end = u32At(nodes.first, node + 1);
    let linked: u32 = 0;
    let degree: f32 = 0;
    for (let place = first; place < end; place++) {
      const at = u32At(nodes.position, place);
      const student = u32At(students, at);
      const item = u32At(items, at);
      for (let side = -1; side <= 1; side += 2) {
        for (let lag = 1; lag <= MOST_LAG; lag++) {
          const other = at + side * lag;
          if (other >= answers || u32At(students, other) != student) break;
          if (u32At(items, other) == item) continue;
          const weight = f32At(WEIGHTS, lag - 1);
          degree += weight;
          if (u32At(nodeOf, other) == node) continue;
          const unit = u32At(units, u32At(nodeOf, other));
          if (f32At(links, unit) == 0) setAt<u32>(nodes.linked, linked++, unit);
          addAt(links, unit, weight);
        }
      }
    }
    const share = <f32>(end - first) / <f32>answers;
    const present = u32At(nodes.unit, node);
    addAt(nodes.share, present, -share);
    let best = present;
    let most = f32At(nodes.links, present) - resolution * degree * f32At(nodes.share, present);
    for (let place: u32 = 0; place < linked; place++) {
      const unit = u32At(nodes.linked, place);
      const gain = f32At(nodes.links, unit) - resolution * degree * f32At(nodes.share, unit);
      setAt<f32>(nodes.links, unit, 0);
      if (gain <= most) continue;
      best = unit;
      most = gain;
    }
    addAt(nodes.share, best, share);
    setAt<u32>(nodes.unit, node, best);
    moved += <u32>(best != present);
  }
  return moved;
}
