export { mergeSums, refreshMotion, stepRows } from "./adam";
export { askLive } from "./live";
export { addNoted, addToSkill, finishSkill, itemsBytes, noteItem } from "./skill-chance";
export { beliefBytes, skillBeliefBytes, stepBytes, tapeBytes, traceShard } from "./streams";
