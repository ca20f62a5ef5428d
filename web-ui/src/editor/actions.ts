import {
  type Icon,
  IconAdjustmentsHorizontal,
  IconArrowBackUp,
  IconArrowForwardUp,
  IconArrowsRight,
  IconBrain,
  IconBrandPython,
  IconClipboard,
  IconCommand,
  IconCopy,
  IconCopyPlus,
  IconCut,
  IconDownload,
  IconFileAnalytics,
  IconFlagCheck,
  IconFocusCentered,
  IconHistory,
  IconLayoutBottombar,
  IconLayoutSidebar,
  IconMap,
  IconNote,
  IconPencil,
  IconPlayerPlay,
  IconPlayerStop,
  IconPlayerTrackNext,
  IconPlus,
  IconReportAnalytics,
  IconSelectAll,
  IconSitemap,
  IconTable,
  IconTrash,
  IconUpload,
  IconWand,
  IconWorldUpload,
  IconZoomIn,
  IconZoomOut,
} from "@tabler/icons-react";
import { chooseFiles } from "../app/FileDrop";
import { complain } from "../app/notify";
import { componentActions } from "../components/actions";
import { exportFlow } from "../components/files";
import { trainerOf } from "../components/members";
import type { Cargo } from "../connection/protocol";
import { download, flowAddress } from "../connection/transfers";
import { showPython } from "../exporting/PythonExport";
import { itemsOf } from "../flow/clipboard";
import { addNote, outputFor } from "../flow/edits";
import { arrangeAll } from "../flow/layout";
import { showHistory } from "../history/view";
import { t } from "../language/translate";
import { scoreFile } from "../models/scoreFile";
import { askToPublish } from "../publishing/PublishForm";
import { addFiles, searchOperator } from "./adding";
import { keepBest, look, run, stop } from "./running";
import * as selected from "./selected";
import type { Workbench } from "./Workbench";

/** One thing that the user can do. The toolbar, menus, shortcuts and command palette all use it. */
export interface Action {
  title: string;
  icon: Icon;
  keys?: string[];
  /** Whether its shortcut also works while a field has the focus. */
  whileTyping?: boolean;
  /** Whether it works in the fields of a form, which are part of the flow, but not in others. */
  inForms?: boolean;
  enabled: boolean;
  perform(): void;
}

export type ActionName = keyof ReturnType<typeof actionsOf>;

/** Every action, as it stands just now. */
export function actionsOf(bench: Workbench) {
  return {
    ...runActions(bench),
    ...addActions(bench),
    ...editActions(bench),
    ...componentActions(bench),
    ...viewActions(bench),
  };
}

function runActions(bench: Workbench) {
  const { running } = bench.session.state;
  const node = bench.node ?? "";
  const state = bench.status(node)?.state;
  const trainer = trainerOf(bench.session.state, node);
  const active = node !== "" && !selected.areBypassed(bench);
  const output = (cargo: Cargo) => outputFor(bench.graph.ports(node), cargo)?.name;
  return {
    runAll: {
      title: t("Run all"),
      icon: IconPlayerPlay,
      keys: ["mod+Enter"],
      whileTyping: true,
      enabled: !running && Object.keys(bench.document.nodes).length > 0,
      perform: () => run(bench),
    },
    runToHere: {
      title: t("Run to here"),
      icon: IconPlayerTrackNext,
      keys: ["shift+Enter"],
      enabled: !running && active,
      perform: () => run(bench, [node]),
    },
    stop: {
      title: t("Stop"),
      icon: IconPlayerStop,
      keys: ["mod+."],
      whileTyping: true,
      enabled: running,
      perform: stop,
    },
    keepBest: {
      title: t("Stop and keep the best"),
      icon: IconFlagCheck,
      enabled: state === "running" && bench.session.state.curves.has(trainer),
      perform: () => keepBest(trainer),
    },
    showResults: {
      title: t("Show results"),
      icon: IconReportAnalytics,
      keys: ["V"],
      enabled: active,
      perform: () => look(bench, node),
    },
    previewTable: {
      title: t("Preview the table"),
      icon: IconTable,
      enabled: active && Boolean(output("table")),
      perform: () => look(bench, node, output("table")),
    },
    scoreFile: {
      title: t("Score a file"),
      icon: IconWand,
      enabled: !running && active && state === "done" && Boolean(output("model")),
      perform: () => scoreFile(bench, { node, port: output("model") ?? "" }),
    },
    showModel: {
      title: t("Model information"),
      icon: IconBrain,
      enabled: active && Boolean(output("model")),
      perform: () => look(bench, node, output("model")),
    },
    publish: {
      title: t("Publish"),
      icon: IconWorldUpload,
      enabled: active && state === "done" && Boolean(output("model")),
      perform: () => askToPublish(bench.session.state.file, { node, port: output("model") ?? "" }),
    },
  } satisfies Record<string, Action>;
}

function addActions(bench: Workbench) {
  const [wire] = selected.wires(bench);
  return {
    addOperator: {
      title: t("Add an operator"),
      icon: IconPlus,
      keys: ["A"],
      enabled: true,
      perform: () => searchOperator(bench, { into: wire }),
    },
    addFile: {
      title: t("Add a data file"),
      icon: IconUpload,
      enabled: true,
      perform: () => chooseFiles((files) => addFiles(bench, files, bench.camera.pointer())),
    },
    addNote: {
      title: t("Add a note"),
      icon: IconNote,
      keys: ["N"],
      enabled: true,
      perform: () => bench.select([bench.edit((draft) => addNote(draft, bench.camera.pointer()))]),
    },
  } satisfies Record<string, Action>;
}

function editActions(bench: Workbench) {
  const { session } = bench;
  const any = bench.selection.length > 0;
  return {
    undo: {
      title: t("Undo"),
      icon: IconArrowBackUp,
      keys: ["mod+Z"],
      inForms: true,
      enabled: session.state.past.length > 0,
      perform: () => session.undo(),
    },
    redo: {
      title: t("Redo"),
      icon: IconArrowForwardUp,
      keys: ["mod+shift+Z", "mod+Y"],
      inForms: true,
      enabled: session.state.future.length > 0,
      perform: () => session.redo(),
    },
    editSettings: {
      title: t("Edit the settings"),
      icon: IconAdjustmentsHorizontal,
      keys: ["E"],
      enabled: bench.selection.length === 1,
      perform: selected.focusSettings,
    },
    rename: {
      title: t("Rename"),
      icon: IconPencil,
      keys: ["F2"],
      enabled: bench.node !== undefined,
      perform: () => selected.rename(bench),
    },
    duplicate: {
      title: t("Duplicate"),
      icon: IconCopyPlus,
      keys: ["mod+D"],
      enabled: any,
      perform: () => selected.duplicate(bench),
    },
    copy: {
      title: t("Copy"),
      icon: IconCopy,
      keys: ["mod+C"],
      enabled: any,
      perform: () => selected.copy(bench),
    },
    cut: {
      title: t("Cut"),
      icon: IconCut,
      keys: ["mod+X"],
      enabled: any,
      perform: () => selected.cut(bench),
    },
    paste: {
      title: t("Paste"),
      icon: IconClipboard,
      keys: ["mod+V"],
      enabled: selected.canPaste(),
      perform: () => selected.paste(bench),
    },
    bypass: {
      title: selected.areBypassed(bench) ? t("Stop bypassing") : t("Bypass"),
      icon: IconArrowsRight,
      keys: ["B"],
      enabled: bench.selectedNodes.length > 0,
      perform: () => selected.toggleBypass(bench),
    },
    delete: {
      title: t("Delete"),
      icon: IconTrash,
      keys: ["Delete", "Backspace"],
      enabled: any || selected.wires(bench).length > 0,
      perform: () => selected.remove(bench),
    },
    selectAll: {
      title: t("Select all"),
      icon: IconSelectAll,
      keys: ["mod+A"],
      enabled: true,
      perform: () => bench.select(itemsOf(bench.document)),
    },
    arrange: {
      title: t("Tidy up the layout"),
      icon: IconSitemap,
      keys: ["L"],
      enabled: Object.keys(bench.document.nodes).length > 0,
      perform: () => {
        bench.edit(arrangeAll);
        bench.camera.fit();
      },
    },
  } satisfies Record<string, Action>;
}

function viewActions(bench: Workbench) {
  const { ui } = bench;
  const { file } = bench.session.state;
  return {
    commands: {
      title: t("Commands"),
      icon: IconCommand,
      keys: ["mod+K"],
      whileTyping: true,
      enabled: true,
      perform: bench.commandPalette.open,
    },
    fit: {
      title: t("Fit the flow in view"),
      icon: IconFocusCentered,
      keys: ["F"],
      enabled: true,
      perform: () => bench.camera.fit(),
    },
    zoomIn: {
      title: t("Zoom in"),
      icon: IconZoomIn,
      keys: ["="],
      enabled: true,
      perform: () => bench.camera.zoom(1.25),
    },
    zoomOut: {
      title: t("Zoom out"),
      icon: IconZoomOut,
      keys: ["-"],
      enabled: true,
      perform: () => bench.camera.zoom(0.8),
    },
    toggleResults: {
      title: t("Show or hide the results"),
      icon: IconLayoutBottombar,
      keys: ["R"],
      enabled: true,
      perform: () =>
        ui.setState(({ resultsPanel }) => ({
          resultsPanel: resultsPanel === "closed" ? "open" : "closed",
        })),
    },
    togglePalette: {
      title: t("Show or hide the operators"),
      icon: IconLayoutSidebar,
      keys: ["P"],
      enabled: true,
      perform: () => ui.setState(({ paletteOpen }) => ({ paletteOpen: !paletteOpen })),
    },
    toggleMinimap: {
      title: t("Show or hide the minimap"),
      icon: IconMap,
      keys: ["M"],
      enabled: true,
      perform: () => ui.setState(({ minimap }) => ({ minimap: !minimap })),
    },
    export: {
      title: t("Export the flow"),
      icon: IconDownload,
      enabled: true,
      perform: () =>
        exportFlow(
          file,
          Object.values(bench.document.nodes).map(({ operator }) => operator),
        ).catch(complain),
    },
    python: {
      title: t("Export as Python"),
      icon: IconBrandPython,
      enabled: Object.keys(bench.document.nodes).length > 0,
      perform: () => showPython(file),
    },
    history: {
      title: t("History of runs"),
      icon: IconHistory,
      keys: ["H"],
      enabled: true,
      perform: () => showHistory(),
    },
    report: {
      title: t("Download a report"),
      icon: IconFileAnalytics,
      enabled: Object.keys(bench.document.nodes).length > 0,
      perform: () =>
        download(`${flowAddress(file)}/report`, file.replace(/\.flow\.json$/, ".html")).catch(
          complain,
        ),
    },
  } satisfies Record<string, Action>;
}
