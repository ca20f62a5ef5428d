/** Runs in the page, before the editor, and offers `window.probe` for timing it from inside. */
export function installProbe(): void {
  const heard = new EventTarget();
  const probe = {
    socket: undefined as WebSocket | undefined,
    usableAt: 0,
    /** How long each task took that held the page for more than 50 ms. */
    freezes: [] as number[],

    /** Resolves once the next frame has been laid out and painted. */
    painted: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),

    async until(holds: () => unknown) {
      const deadline = performance.now() + 60_000;
      while (!holds()) {
        if (performance.now() > deadline) throw new Error("It did not show within a minute.");
        await new Promise(requestAnimationFrame);
      }
      await new Promise((resolve) => setTimeout(resolve));
    },

    /** The next event from the server that fits, and when it came. */
    next: (fits: (event) => boolean) =>
      new Promise((resolve) => {
        heard.addEventListener("event", function listener({ detail }: CustomEvent) {
          if (!fits(detail.event)) return;
          heard.removeEventListener("event", listener);
          resolve(detail);
        });
      }),

    /** Sends a request past the editor, under an id that it never uses. */
    async ask(request: object) {
      const reply = probe.next((event) => event.id === 1e9);
      probe.socket.send(JSON.stringify({ id: 1e9, request }));
      const { event } = await reply;
      if (event.type === "Refusal") throw new Error(event.message);
      return event.answer;
    },
  };

  window.probe = probe;
  new PerformanceObserver((tasks) =>
    probe.freezes.push(...tasks.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
  window.WebSocket = class extends WebSocket {
    constructor(address: string) {
      super(address);
      probe.socket = this;
      this.addEventListener("message", ({ data }) => {
        const detail = { event: JSON.parse(data), time: performance.now() };
        heard.dispatchEvent(new CustomEvent("event", { detail }));
      });
    }
  };

  void probe
    .until(
      () => document.querySelector("[data-state]") && document.querySelector(".react-flow__edge"),
    )
    .then(() => {
      probe.usableAt = performance.now();
    });
}
