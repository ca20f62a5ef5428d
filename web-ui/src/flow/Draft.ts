import type { Change, Json } from "../connection/protocol";
import type { Catalog } from "./Catalog";
import { applyChanges } from "./changes";
import type { FlowDocument } from "./document";
import { Graph } from "./Graph";

/** An edit in the making: each step sees the earlier ones, and all are saved and undone as one. */
export class Draft {
  readonly changes: Change[] = [];
  private knownGraph?: Graph;

  constructor(
    public document: FlowDocument,
    readonly catalog: Catalog,
  ) {}

  get graph(): Graph {
    if (this.knownGraph?.document.nodes !== this.document.nodes) {
      this.knownGraph = new Graph(this.document, this.catalog);
    }
    return this.knownGraph;
  }

  /** Sets the value at a path or, for null, removes it. */
  set(path: string[], value: Json): void {
    this.changes.push({ path, value });
    this.document = applyChanges(this.document, [{ path, value }]);
  }
}
