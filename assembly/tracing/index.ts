export { mergeSums, refreshMotion, stepRows } from "./adam";
export { askLive } from "./live";
export { addToSkill, addUnmet, finishSkill, itemsBytes, noteItem } from "./skill-chance";
export { beliefBytes, skillBeliefBytes, stepBytes, tapeBytes, traceShard } from "./streams";
