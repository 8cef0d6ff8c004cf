import { DEFAULT_WIDTH, drawFigure, figureAt, type FigureSource } from "./figure.ts";
import { SURFACE } from "./palette.ts";

/**
 * Shows a figure, with its tips, in an element of a browser's page, and redraws it to fit whenever
 * that element's width changes. Returns a function that stops doing so, as `useEffect` expects.
 */
export function mountFigure(container: HTMLElement, source: FigureSource): () => void {
  let drawnWidth = 0;
  const redraw = (): void => {
    const width = container.clientWidth || DEFAULT_WIDTH;
    if (width === drawnWidth) return;
    drawnWidth = width;
    const svg = drawFigure(figureAt(source, width), container.ownerDocument);
    svg.style.cssText = `display: block; max-width: 100%; --plot-background: ${SURFACE}`;
    container.replaceChildren(svg);
  };
  redraw();
  // Drawing inside the observer's own callback would change the height and set it off again.
  let frame = 0;
  const observer = new ResizeObserver(() => frame = requestAnimationFrame(redraw));
  observer.observe(container);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
  };
}
