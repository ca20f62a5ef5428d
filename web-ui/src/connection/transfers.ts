import { ConnectionLost } from "./Connection";

/** Stores a file in the workspace's data folder, and gives its path there. */
export function upload(file: File, onProgress: (fraction: number) => void): Promise<string> {
  // Only XMLHttpRequest tells how much of a body has been sent.
  const request = new XMLHttpRequest();
  return new Promise((resolve, reject) => {
    request.open("PUT", `/api/data?${new URLSearchParams({ name: file.name })}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new ConnectionLost());
    request.onload = () =>
      request.status === 200
        ? resolve(request.response.path)
        : reject(new Error(request.response?.error ?? request.statusText));
    request.send(file);
  });
}

export function flowAddress(file: string): string {
  return `/api/flows/${encodeURIComponent(file)}`;
}

export function tableAddress(file: string, node: string, port: string, format: string): string {
  return `${flowAddress(file)}/table?${new URLSearchParams({ node, port, format })}`;
}

/** The server's answer at an address. A refusal throws with its reason, and its status as the cause. */
async function ask(address: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(address, init);
  if (response.ok) return response;
  throw new Error((await response.json()).error, { cause: response.status });
}

export async function askJson<T>(address: string, init?: RequestInit): Promise<T> {
  return (await ask(address, init)).json();
}

/** Saves what the server has at an address, or throws with its reason. */
export async function download(address: string, name: string): Promise<void> {
  saveBlob(await (await ask(address)).blob(), name);
}

export function saveBlob(blob: Blob, name: string): void {
  const content = URL.createObjectURL(blob);
  saveAs(content, name);
  setTimeout(() => URL.revokeObjectURL(content), 60_000);
}

export function saveAs(address: string, name: string): void {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}
