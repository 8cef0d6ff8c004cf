export { chainBytes } from "./chain";
export { learnedBytes, openLogit, settingsBytes, stepItems } from "./item-step";
export { fillNoise } from "./noise";
export { chunkBytes, levelRowBytes, logLikelihoodOffset } from "./likelihood";
export { recordBytes } from "./record";
export { residualProduct } from "./spectrum";
export { tileRoomBytes } from "./tile";
export { sweepTile } from "./tile-sweep";
export { fillGrid, gridTableBytes } from "./grid";
export {
  findPosterior,
  keptDraws,
  predictStudents,
  scorerAddChances,
  scorerChance,
  scorerLeftOutChance,
  scorerMoments,
  scoreStudents,
} from "./scorer";
export { chargeGates, shareGates } from "./gates";
export { standardiseChains, sumChains } from "./standardise";
export { blockItems, countPatterns, fillPatterns, patternTableBytes } from "./patterns";
export { curveBytes, drawCurves, stepCurves } from "./curves";
