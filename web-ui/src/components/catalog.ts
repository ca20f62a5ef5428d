import equal from "fast-deep-equal";
import type { OperatorInfo, Outline, Welcome } from "../connection/protocol";
import { Catalog } from "../flow/Catalog";
import { t } from "../language/translate";

type Known = Pick<Outline, "components" | "terminals" | "inside">;

/** Puts the installed operators and the open flow's components together, as the server names them. */
export class CatalogSource {
  private installed: OperatorInfo[] = [];
  private known: Known = { components: [], terminals: [], inside: {} };

  /** The catalog after an event, unless it stays the same. */
  after(event: Welcome | Outline): Catalog | undefined {
    if (event.type === "Welcome") {
      this.installed = event.operators;
    } else {
      const { components, terminals, inside } = event;
      if (equal(this.known, { components, terminals, inside })) return undefined;
      this.known = { components, terminals, inside };
    }
    const { components, terminals, inside } = this.known;
    return new Catalog([...this.installed, ...terminals.map(withTexts), ...components], inside);
  }
}

/** The texts are getters, so that they follow the language. */
function withTexts(terminal: OperatorInfo): OperatorInfo {
  return {
    ...terminal,
    get title() {
      return titles()[terminal.id] ?? terminal.id;
    },
    get help() {
      return terminal.ports.inputs.length === 0
        ? t("An input of this component. It gives what is wired to the component's node.")
        : t("An output of this component. What is wired to it comes out of the component's node.");
    },
    settings: terminal.settings.map((setting) => ({
      ...setting,
      get label() {
        return t("Name of the port");
      },
      get help() {
        return t("Flows that use the component wire the port by this name.");
      },
    })),
  };
}

function titles(): Record<string, string> {
  return {
    "table-input": t("Table input"),
    "model-input": t("Model input"),
    "table-output": t("Table output"),
    "model-output": t("Model output"),
  };
}
