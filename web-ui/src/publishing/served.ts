import { useQuery } from "@tanstack/react-query";
import type { Json, ServedModel } from "../connection/protocol";
import { queries } from "../connection/server";
import { askJson } from "../connection/transfers";
import type { JsonObject } from "../flow/document";
import type { End } from "../flow/Graph";
import { predictPath } from "./request";

const SERVED = ["served"];
/** A flow or a script may write to the models folder at any time. */
const BETWEEN_LOOKS = 3000;

/** Whether a refusal says that the model would replace one whose callers would notice. */
export const wouldSurprise = (error: Error | null) => error?.cause === 409;

export interface Prediction {
  predictions: [{ prediction: Json; probabilities?: Record<string, number | null> }];
  notices?: { message: string }[];
}

export const lookAgain = () => queries.invalidateQueries({ queryKey: SERVED });

/** Asks for a change, and then for the list as it is after that. */
async function change<Answer>(method: string, name: string, query = ""): Promise<Answer> {
  const answer = await askJson<Answer>(`/api/served/${encodeURIComponent(name)}${query}`, {
    method,
  });
  await lookAgain();
  return answer;
}

export function useServed(): ServedModel[] | undefined {
  return useQuery({
    queryKey: SERVED,
    queryFn: () => askJson<ServedModel[]>("/api/served"),
    refetchInterval: BETWEEN_LOOKS,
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
  return askJson(predictPath(name), { method: "POST", body });
}
