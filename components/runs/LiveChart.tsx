import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import {
  DEFAULT_WIDTH,
  type Figure,
  figureAt,
  type FigureSource,
} from "../../lib/charts/figure.ts";
import { Key } from "../../lib/charts/key.tsx";
import { mountFigure } from "../../lib/charts/mount.ts";

interface Props {
  readonly figure: FigureSource;
  /** Where a click leads, given the datum under the pointer. */
  linkOf?(datum: Record<string, string>): string | undefined;
}

/** A figure that the browser draws, with its tips, at whatever width it has. */
export function LiveChart({ figure, linkOf }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => mountFigure(frame.current!, (width) => withTips(figureAt(figure, width))), [
    figure,
  ]);

  function link(): string | undefined {
    // Plot keeps the datum under the pointer in its element's `value`.
    const datum = (frame.current!.firstChild as { value?: Record<string, string> } | null)?.value;
    return datum && linkOf?.(datum);
  }
  function follow(event: PointerEvent): void {
    // A touch has no hover, so there a tap shows the tip.
    const address = event.pointerType === "mouse" && event.button === 0 && link();
    if (address) location.assign(address);
  }

  const { key, height } = figureAt(figure, DEFAULT_WIDTH);
  return (
    <div>
      <Key entries={key} />
      <div
        class="live-chart"
        ref={frame}
        onPointerDownCapture={follow}
        onInput={() => frame.current!.classList.toggle("linked", Boolean(link()))}
        style={`--height: ${height ?? 0}px`}
      />
    </div>
  );
}

/** The report's marks carry titles, which here become tips that follow the pointer. */
function withTips(figure: Figure): Figure {
  const marks = (figure.marks as unknown[] ?? []).flat(
    Infinity,
  ) as ({ channels?: object } | null)[];
  for (const mark of marks) {
    if (mark?.channels && "title" in mark.channels) Object.assign(mark, { tip: true });
  }
  return figure;
}
