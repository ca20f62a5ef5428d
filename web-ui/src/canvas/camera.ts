import { type ReactFlowInstance, useReactFlow } from "@xyflow/react";
import equal from "fast-deep-equal";
import { type RefObject, useEffect } from "react";
import { useWorkbench } from "../editor/context";
import type { Camera, Workbench } from "../editor/Workbench";
import type { Point } from "../flow/document";
import { NODE_WIDTH } from "../flow/layout";

export const ZOOM = { min: 0.1, max: 2 };
const MARGIN = 20;
const TOOLS_HEIGHT = 36;
export const MINIMAP = { width: 132, height: 72 };

/** The height that the tools, and the minimap if it is shown, take along the bottom. */
const footOf = ({ ui }: Workbench) =>
  ui.getState().minimap ? MINIMAP.height + MARGIN / 2 : TOOLS_HEIGHT;

export function fitOf(bench: Workbench) {
  return {
    maxZoom: 1,
    padding: { x: "20px", top: "28px", bottom: `${footOf(bench) + 28}px` },
  } as const;
}

/** New nodes take a moment to be drawn and measured. */
const SETTLE_MILLISECONDS = 60;

/** The part of the canvas that nothing covers. */
interface Room {
  width: number;
  height: number;
}

class CanvasCamera implements Camera {
  /** On the screen. */
  pointed?: Point;
  private room: Room;

  constructor(
    private readonly bench: Workbench,
    private readonly flow: ReactFlowInstance,
    private readonly frame: HTMLElement,
  ) {
    this.room = this.measure();
  }

  toFlow([x, y]: Point): Point {
    const point = this.flow.screenToFlowPosition({ x, y });
    return [point.x, point.y];
  }

  pointer(): Point {
    if (this.pointed) return this.toFlow(this.pointed);
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const [x, y] = this.toFlow([left + width / 2, top + height / 3]);
    return [x - NODE_WIDTH / 2, y];
  }

  fit(): void {
    setTimeout(
      () => this.flow.fitView({ ...fitOf(this.bench), duration: 200 }),
      SETTLE_MILLISECONDS,
    );
  }

  zoom(factor: number): void {
    void this.flow.zoomTo(this.flow.getZoom() * factor, { duration: 120 });
  }

  reveal(items: string[]): void {
    setTimeout(() => this.pan(this.overhang(items, this.room, MARGIN)), SETTLE_MILLISECONDS);
  }

  /** When the room shrinks, the whole flow stays in sight if it was, and otherwise the selection. */
  keepSteady(): void {
    const [before, now] = [this.room, this.measure()];
    if (now.height <= 0 || equal(now, before)) return;
    this.room = now;
    const all = this.flow.getNodes().map(({ id }) => id);
    const holdsAll = (room: Room) =>
      this.overhang(all, room, 0).every((distance) => distance === 0);
    if (all.length === 0 || holdsAll(now)) return;
    if (holdsAll(before)) this.fit();
    else if (this.bench.selection.length > 0) this.reveal(this.bench.selection);
  }

  private measure(): Room {
    const { width, height } = this.frame.getBoundingClientRect();
    return { width, height: height - footOf(this.bench) };
  }

  /** How far the view must move for some items to be inside the room. */
  private overhang(items: string[], { width, height }: Room, margin: number): Point {
    const bounds = this.flow.getNodesBounds(items);
    const { x, y, zoom } = this.flow.getViewport();
    const along = (start: number, length: number, room: number) =>
      Math.max(margin - start, Math.min(0, room - margin - start - length));
    return [
      along(bounds.x * zoom + x, bounds.width * zoom, width),
      along(bounds.y * zoom + y, bounds.height * zoom, height),
    ];
  }

  private pan([right, down]: Point): void {
    const { x, y, zoom } = this.flow.getViewport();
    if (right || down)
      void this.flow.setViewport({ x: x + right, y: y + down, zoom }, { duration: 200 });
  }
}

/** Lends the workbench this canvas's view, and tells that of the pointer and of its room. */
export function useCamera(frame: RefObject<HTMLElement | null>): void {
  const bench = useWorkbench();
  const flow = useReactFlow();
  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const camera = new CanvasCamera(bench, flow, element);
    bench.camera = camera;

    const resizing = new ResizeObserver(() => camera.keepSteady());
    resizing.observe(element);
    const stopWatching = bench.ui.subscribe((now, before) => {
      if (now.minimap !== before.minimap) camera.keepSteady();
    });

    const listening = new AbortController();
    const track = ({ target, clientX, clientY }: PointerEvent) => {
      const onPanel = (target as Element).closest(".react-flow__panel");
      camera.pointed = onPanel ? undefined : [clientX, clientY];
    };
    const forget = () => {
      if (!bench.ui.getState().menu) camera.pointed = undefined;
    };
    element.addEventListener("pointermove", track, listening);
    element.addEventListener("pointerleave", forget, listening);
    return () => {
      resizing.disconnect();
      stopWatching();
      listening.abort();
    };
  }, [bench, flow, frame]);
}
