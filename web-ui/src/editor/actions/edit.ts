import {
  IconAdjustmentsHorizontal,
  IconArrowBackUp,
  IconArrowForwardUp,
  IconArrowsRight,
  IconClipboard,
  IconCopy,
  IconCopyPlus,
  IconCut,
  IconNote,
  IconPencil,
  IconPlus,
  IconSelectAll,
  IconSitemap,
  IconTrash,
  IconUpload,
} from "@tabler/icons-react";
import { chooseFiles } from "../../app/FileDrop";
import { itemsOf } from "../../flow/clipboard";
import { addNote } from "../../flow/edits";
import { arrangeAll } from "../../flow/layout";
import { t } from "../../language/translate";
import { addFiles, searchOperator } from "../adding";
import * as selected from "../selected";
import type { Workbench } from "../Workbench";
import { type Action, hasNodes } from "./Action";

const hasSelection = ({ selection }: Workbench) => selection.length > 0;

/** Putting something new on the canvas. */
export const ADD_ACTIONS = {
  addOperator: {
    title: () => t("Add an operator"),
    icon: IconPlus,
    keys: ["A"],
    perform: (bench) => searchOperator(bench, { into: selected.wires(bench)[0] }),
  },
  addFile: {
    title: () => t("Add a data file"),
    icon: IconUpload,
    perform: (bench) => chooseFiles((files) => addFiles(bench, files, bench.camera.pointer())),
  },
  addNote: {
    title: () => t("Add a note"),
    icon: IconNote,
    keys: ["N"],
    perform: (bench) =>
      bench.select([bench.edit((draft) => addNote(draft, bench.camera.pointer()))]),
  },
} satisfies Record<string, Action>;

/** Changing what is there. */
export const EDIT_ACTIONS = {
  undo: {
    title: () => t("Undo"),
    icon: IconArrowBackUp,
    keys: ["mod+Z"],
    inForms: true,
    enabled: ({ session }) => session.state.past.length > 0,
    perform: ({ session }) => session.undo(),
  },
  redo: {
    title: () => t("Redo"),
    icon: IconArrowForwardUp,
    keys: ["mod+shift+Z", "mod+Y"],
    inForms: true,
    enabled: ({ session }) => session.state.future.length > 0,
    perform: ({ session }) => session.redo(),
  },
  editSettings: {
    title: () => t("Edit the settings"),
    icon: IconAdjustmentsHorizontal,
    keys: ["E"],
    enabled: (bench) => bench.selection.length === 1,
    perform: selected.focusSettings,
  },
  rename: {
    title: () => t("Rename"),
    icon: IconPencil,
    keys: ["F2"],
    enabled: (bench) => bench.node !== undefined,
    perform: selected.rename,
  },
  duplicate: {
    title: () => t("Duplicate"),
    icon: IconCopyPlus,
    keys: ["mod+D"],
    enabled: hasSelection,
    perform: selected.duplicate,
  },
  copy: {
    title: () => t("Copy"),
    icon: IconCopy,
    keys: ["mod+C"],
    enabled: hasSelection,
    perform: selected.copy,
  },
  cut: {
    title: () => t("Cut"),
    icon: IconCut,
    keys: ["mod+X"],
    enabled: hasSelection,
    perform: selected.cut,
  },
  paste: {
    title: () => t("Paste"),
    icon: IconClipboard,
    keys: ["mod+V"],
    enabled: selected.canPaste,
    perform: selected.paste,
  },
  bypass: {
    title: (bench) => (selected.areBypassed(bench) ? t("Stop bypassing") : t("Bypass")),
    icon: IconArrowsRight,
    keys: ["B"],
    enabled: (bench) => bench.selectedNodes.length > 0,
    perform: selected.toggleBypass,
  },
  delete: {
    title: () => t("Delete"),
    icon: IconTrash,
    keys: ["Delete", "Backspace"],
    enabled: (bench) => hasSelection(bench) || selected.wires(bench).length > 0,
    perform: selected.remove,
  },
  selectAll: {
    title: () => t("Select all"),
    icon: IconSelectAll,
    keys: ["mod+A"],
    perform: (bench) => bench.select(itemsOf(bench.document)),
  },
  arrange: {
    title: () => t("Tidy up the layout"),
    icon: IconSitemap,
    keys: ["L"],
    enabled: hasNodes,
    perform: (bench) => {
      bench.edit(arrangeAll);
      bench.camera.fit();
    },
  },
} satisfies Record<string, Action>;
