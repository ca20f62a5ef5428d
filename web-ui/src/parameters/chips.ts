import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import classes from "./Parameters.module.css";
import { MARK } from "./references";

class Chip extends WidgetType {
  constructor(private readonly name: string) {
    super();
  }

  override eq(other: Chip): boolean {
    return other.name === this.name;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), {
      className: classes.chip,
      textContent: this.name,
    });
  }
}

const marks = new MatchDecorator({
  regexp: new RegExp(MARK),
  decoration: ([, name = ""]) => Decoration.replace({ widget: new Chip(name) }),
});

/** Draws each parameter in a text as a chip, which the cursor passes and deletes as one letter. */
export const chips = ViewPlugin.fromClass(
  class {
    found: DecorationSet;

    constructor(view: EditorView) {
      this.found = marks.createDeco(view);
    }

    update(update: ViewUpdate): void {
      this.found = marks.updateDeco(update, this.found);
    }
  },
  {
    decorations: ({ found }) => found,
    provide: (plugin) =>
      EditorView.atomicRanges.of((view) => view.plugin(plugin)?.found ?? Decoration.none),
  },
);
