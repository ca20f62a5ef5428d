import { create } from "zustand";

const PREFIX = "#/flow/";

function fileInAddress(): string | null {
  try {
    return location.hash.startsWith(PREFIX)
      ? decodeURIComponent(location.hash.slice(PREFIX.length))
      : null;
  } catch {
    return null;
  }
}

/** The flow that was navigated to, or null for the home page. Each visit has its own number. */
export const useRoute = create(() => ({ file: fileInAddress(), visit: 0 }));

addEventListener("hashchange", () =>
  useRoute.setState(({ visit }) => ({ file: fileInAddress(), visit: visit + 1 })),
);

export const HOME = "#/";
export const flowLink = (file: string) => PREFIX + encodeURIComponent(file);

export function go(link: string): void {
  location.hash = link;
}
