import { type RefObject, useEffect, useState } from "react";

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 76;
/** Browsers cannot scroll over much more. A longer table moves several pixels for each scrolled. */
const MAX_SCROLL = 8_000_000;

/** Which rows of a table of any length are in sight. */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, rows: number) {
  const [height, setHeight] = useState(0);
  const [top, setTop] = useState(0);
  const range = Math.max(0, HEADER_HEIGHT + rows * ROW_HEIGHT - height);
  const ratio = Math.max(1, range / MAX_SCROLL);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const resizing = new ResizeObserver(() => setHeight(element.clientHeight));
    resizing.observe(element);
    return () => resizing.disconnect();
  }, [scroller]);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const listening = new AbortController();
    let exact = element.scrollTop * ratio;
    // The wheel and the keys move by rows, however long the table, so that none is skipped.
    const step = (event: Event, pixels: number | undefined) => {
      if (ratio === 1 || !pixels) return;
      event.preventDefault();
      exact = Math.min(range, Math.max(0, exact + pixels));
      element.scrollTop = exact / ratio;
      setTop(exact);
    };
    const page = element.clientHeight - HEADER_HEIGHT - ROW_HEIGHT;
    const keys: Record<string, number> = {
      ArrowDown: ROW_HEIGHT,
      ArrowUp: -ROW_HEIGHT,
      PageDown: page,
      PageUp: -page,
    };
    const scrolled = () => {
      if (ratio === 1 || Math.abs(element.scrollTop - exact / ratio) > 1)
        exact = Math.min(range, element.scrollTop * ratio);
      setTop(exact);
    };
    const vertical = (event: WheelEvent) =>
      !event.shiftKey && !event.ctrlKey && Math.abs(event.deltaY) > Math.abs(event.deltaX);
    element.addEventListener("scroll", scrolled, listening);
    element.addEventListener("wheel", (event) => vertical(event) && step(event, event.deltaY), {
      signal: listening.signal,
      passive: ratio === 1,
    });
    element.addEventListener(
      "keydown",
      (event) => event.target === element && step(event, keys[event.key]),
      listening,
    );
    scrolled();
    return () => listening.abort();
  }, [scroller, range, ratio]);

  const first = Math.floor(top / ROW_HEIGHT);
  return {
    first,
    count: Math.max(
      0,
      Math.min(rows - first, Math.ceil((height - HEADER_HEIGHT) / ROW_HEIGHT) + 1),
    ),
    /** How far the first row has gone under the header. */
    offset: top % ROW_HEIGHT,
    height,
    scrollHeight: height + range / ratio,
  };
}
