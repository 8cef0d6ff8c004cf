export { FindingList as Findings } from "../../lib/charts/report/findings.tsx";
export { Links } from "./Links.tsx";
