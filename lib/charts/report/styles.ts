import { COLOURS } from "../palette.ts";

/**
 * A cell with `--e` draws its own bar: a tick there, and a band from `--l` to `--h`, all in percent.
 * Thousands of profiles then cost a few bytes each, where drawings would cost megabytes.
 */
export const REPORT_STYLES = `
.grid.small { grid-template-columns: repeat(auto-fill, minmax(min(100%, 17rem), 1fr)); }
.grid .chart { margin: .75rem 0; }
.small .chart-title { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.grid .plot { width: 100%; }
.finding { margin: 1rem 0; padding: .85rem 1.1rem; border-radius: 8px; background: var(--raised); border-left: 3px solid var(--warning); }
.finding.doubt { border-left-color: var(--muted); }
.finding h3 { margin: 0; }
.finding h3 small { display: block; margin-top: .2rem; font-size: .875rem; font-weight: 400; letter-spacing: 0; color: var(--muted); }
.finding ul { margin: .5rem 0; padding-left: 1.1rem; max-width: none; }
.finding > p { margin: .5rem 0 0; max-width: none; font-size: .9375rem; }
.long { max-height: 36rem; overflow: auto; margin: 1rem 0; border: 1px solid var(--line); border-radius: 8px; }
.long thead th { position: sticky; top: 0; background: var(--raised); }
.long th, .long td { white-space: nowrap; }
.long tbody th { font-weight: 550; max-width: min(16rem, 42vw); overflow: hidden; text-overflow: ellipsis; }
.long thead th { white-space: normal; overflow-wrap: normal; }
.long .needs { white-space: normal; min-width: 16rem; }
.needs span { display: inline-block; white-space: nowrap; margin-right: .9rem; }
.long .earned { display: block; }
.long small { color: var(--muted); }
.choices span { min-width: 7.6rem; margin-right: .6rem; }
.choices b { padding: 0 .35em; border: 1px solid var(--muted); border-radius: 4px; }
.choices .key { color: var(--good); }
.scale { break-inside: avoid; }
.flag, .long .flag { color: var(--warning); font-weight: 600; }
td[style] {
  --band: ${COLOURS.blue}55; --tick: ${COLOURS.blue};
  width: 12rem; min-width: 4.6rem; padding-bottom: .95rem; print-color-adjust: exact;
  background:
    linear-gradient(var(--tick) 0 0) calc(.65rem + (100% - 1.3rem) * var(--e) / 100) calc(100% - 4px) / 3px 10px no-repeat,
    linear-gradient(90deg, #0000 calc(var(--l, 0) * 1%), var(--band) 0 calc(var(--h, 0) * 1%), #0000 0) 50% calc(100% - 6px) / calc(100% - 1.3rem) 6px no-repeat,
    linear-gradient(var(--line) 0 0) 50% calc(100% - 8px) / calc(100% - 1.3rem) 2px no-repeat;
}
td.plain { --band: ${COLOURS.grey}55; --tick: ${COLOURS.grey}; }
td.weak { --band: ${COLOURS.orange}55; --tick: ${COLOURS.orange}; }
td.strong { --band: ${COLOURS.green}55; --tick: ${COLOURS.green}; }
.extremes td[style] { font-size: .75rem; }
@media print {
  main:has(> #students) { display: flex; flex-direction: column; }
  main > #students { order: 1; }
  .long { max-height: none; overflow: visible; border: 0; }
  .long thead th { position: static; }
  .long th, .long td { padding-inline: .35rem; font-size: .75rem; }
  .long td[style] { width: auto; min-width: 0; white-space: normal; }
  .long .needs { min-width: 0; }
  .long tr, .finding { break-inside: avoid; }
  .grid.small { grid-template-columns: repeat(3, 1fr); }
}
`;
