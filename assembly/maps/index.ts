export { mapsFitEffect } from "./log";
export { mapsJoinNeighbours } from "./order";
export { mapsQuickLoss, mapsSkillFeatures, mapsStudentFeatures } from "./quick";
export { mapsAddItem, mapsContrast, mapsItemGains, mapsLeave, mapsSkillGains } from "./residuals";
