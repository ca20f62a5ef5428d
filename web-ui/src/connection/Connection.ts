import { createStore } from "zustand/vanilla";
import { t } from "../language/translate";
import type * as protocol from "./protocol";
import type { Answer, Event, Request } from "./protocol";

interface Answers {
  ListFlows: protocol.Flows;
  ListDataFiles: protocol.DataFiles;
  CreateFlow: protocol.Saved;
  ImportFlow: protocol.Saved;
  DuplicateFlow: protocol.Saved;
  RenameFlow: protocol.Saved;
  DeleteFlow: protocol.Saved;
  RestoreFlow: protocol.Saved;
  DescribeForm: protocol.Form;
  DescribeResults: protocol.Results;
  ReadPage: protocol.Page;
  ProfileColumns: protocol.Profiles;
  Among: protocol.Page | protocol.Profiles;
  Select: protocol.Selected;
}

export type AnswerTo<R extends Request> = R["type"] extends keyof Answers
  ? Answers[R["type"]]
  : protocol.Accepted;

type Link = "connecting" | "open" | "lost" | "unauthorized";

/** The call may or may not have reached the server. */
export class ConnectionLost extends Error {
  constructor() {
    super(t("There is no connection to the server."));
  }
}

interface Waiting {
  /** That of its message, in characters. */
  length: number;
  resolve(answer: Answer): void;
  reject(error: Error): void;
}

/** Pairs calls with their replies, and hands every other event to the listeners. */
export class Connection {
  readonly link = createStore<Link>(() => "connecting");
  private readonly listeners = new Set<(event: Event) => void>();
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  constructor(private readonly send: (text: string) => void) {}

  ask<R extends Request>(request: R): Promise<AnswerTo<R>> {
    if (this.link.getState() !== "open") return Promise.reject(new ConnectionLost());
    const id = ++this.lastId;
    const text = JSON.stringify({ id, request });
    return new Promise((resolve, reject) => {
      this.waiting.set(id, {
        length: text.length,
        resolve: (answer) => resolve(answer as AnswerTo<R>),
        reject,
      });
      this.send(text);
    });
  }

  /** Gives the function that ends the listening. */
  listen(listener: (event: Event) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  receive(event: Event): void {
    if (event.type === "Reply" || event.type === "Refusal") {
      const call = this.waiting.get(event.id);
      this.waiting.delete(event.id);
      if (event.type === "Reply") call?.resolve(event.answer);
      else call?.reject(new Error(event.message));
      return;
    }
    for (const listener of this.listeners) listener(event);
    if (event.type === "Welcome") this.link.setState("open");
  }

  /** The server does not say which message was too large. The others may be sent again. */
  refuseLargest(reason: string): void {
    const [largest] = [...this.waiting.values()].sort((a, b) => b.length - a.length);
    largest?.reject(new Error(reason));
  }

  lose(link: "lost" | "unauthorized"): void {
    this.link.setState(link);
    for (const call of this.waiting.values()) call.reject(new ConnectionLost());
    this.waiting.clear();
  }
}
