import { useQuery } from "@tanstack/react-query";
import type { Json, ServedModel } from "../connection/protocol";
import { queries } from "../connection/server";
import type { JsonObject } from "../flow/document";
import type { End } from "../flow/Graph";
import { predictPath } from "./request";

const SERVED = ["served"];
/** A flow or a script may write to the models folder at any time. */
const LOOK_AGAIN = 3000;

/** The model would replace one whose callers would notice. */
export class WouldSurprise extends Error {}

export interface Prediction {
  predictions: [{ prediction: Json; probabilities?: Record<string, number | null> }];
  notices?: { message: string }[];
}

async function ask<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(path, init);
  const answer = await response.json();
  if (response.ok) return answer;
  throw response.status === 409 ? new WouldSurprise(answer.error) : new Error(answer.error);
}

/** Asks for a change, and then for the list as it is after that. */
async function change<Answer>(method: string, name: string, query = ""): Promise<Answer> {
  const answer = await ask<Answer>(`/api/served/${encodeURIComponent(name)}${query}`, { method });
  await queries.invalidateQueries({ queryKey: SERVED });
  return answer;
}

export function useServed(): ServedModel[] | undefined {
  return useQuery({
    queryKey: SERVED,
    queryFn: () => ask<ServedModel[]>("/api/served"),
    refetchInterval: LOOK_AGAIN,
  }).data;
}

export function publish(name: string, flow: string, model: End, anyway: boolean) {
  const query = new URLSearchParams({ flow, ...model, anyway: String(anyway) });
  return change<ServedModel>("PUT", name, `?${query}`);
}

/** Gives the path to which the model's file has moved. */
export async function stopServing(name: string): Promise<string> {
  return (await change<{ path: string }>("DELETE", name)).path;
}

export function predict(name: string, instance: JsonObject): Promise<Prediction> {
  const body = JSON.stringify({ instances: [instance] });
  return ask(predictPath(name), { method: "POST", body });
}
