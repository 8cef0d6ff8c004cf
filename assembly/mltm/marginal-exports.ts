export { chainBytes } from "./chain";
export { learnedBytes, openLogit, settingsBytes, stepItems } from "./item-step";
export { fillNoise } from "./noise";
export { levelRowBytes, logLikelihoodOffset } from "./likelihood";
export { recordBytes } from "./record";
export { fillResiduals, residualProduct, scrambleResiduals } from "./spectrum";
export { tileRoomBytes } from "./tile";
export { sweepTile } from "./tile-sweep";
export { fillGrid, gridTableBytes } from "./grid";
export {
  findPosterior,
  keptDraws,
  scorerAddChances,
  scorerChance,
  scorerLeftOutChance,
  scorerMoments,
  scoreStudents,
} from "./scorer";
export { chargeGates, shareGates } from "./gates";
export { standardiseChains, sumChains } from "./standardise";
export {
  blocksOf,
  countPatterns,
  fillPatterns,
  packPatterns,
  patternTableBytes,
  windowNodes,
} from "./patterns";
export { curveBytes, drawCurves, stepCurves } from "./curves";
export { gridRoomBytes } from "./grid-posterior";
export {
  holdOut,
  joinOutcomes,
  renumberItems,
  sumByStudent,
  sumItemKeys,
  tallyAnswers,
} from "./records";
export { countCells, fillCells, packSingly } from "./packing";
export { pairLags, sumPairs } from "./neighbours";
