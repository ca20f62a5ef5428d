// A flow states paths from its own folder. The server names files from the top of the workspace.

const folderOf = (file: string) => file.split("/").slice(0, -1);

export const isAtTop = (path: string) => !/[/\\]/.test(path);

/** How a flow states the path of a file in the workspace. */
export function pathFrom(flow: string, file: string): string {
  return "../".repeat(folderOf(flow).length) + file;
}

/** The file that a flow's path leads to, unless that lies outside the workspace. */
export function fileAt(flow: string, path: string): string | undefined {
  if (/^[/~]|[\\:]/.test(path)) return undefined;
  const steps = folderOf(flow);
  for (const step of path.split("/")) {
    if (step === "..") {
      if (steps.pop() === undefined) return undefined;
    } else if (step !== "." && step !== "") {
      steps.push(step);
    }
  }
  return steps.join("/");
}

export const FLOW_SUFFIX = ".flow.json";

export const withoutSuffix = (file: string) =>
  file.endsWith(FLOW_SUFFIX) ? file.slice(0, -FLOW_SUFFIX.length) : file;
