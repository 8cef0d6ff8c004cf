export { mergeSums, refreshMotion, stepRows } from "./adam";
export { addToSkill, askLive, finishSkill } from "./live";
export { beliefBytes, skillBeliefBytes, stepBytes, tapeBytes, traceShard } from "./streams";
