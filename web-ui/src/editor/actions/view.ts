import {
  IconCommand,
  IconFocusCentered,
  IconHistory,
  IconLayoutBottombar,
  IconLayoutSidebar,
  IconMap,
  IconZoomIn,
  IconZoomOut,
} from "@tabler/icons-react";
import { showHistory } from "../../history/view";
import { t } from "../../language/translate";
import type { Action } from "./Action";

/** What is in sight. None of these changes the flow. */
export const VIEW_ACTIONS = {
  commands: {
    title: () => t("Commands"),
    icon: IconCommand,
    keys: ["mod+K"],
    whileTyping: true,
    perform: (bench) => bench.commandPalette.open(),
  },
  fit: {
    title: () => t("Fit the flow in view"),
    icon: IconFocusCentered,
    keys: ["F"],
    perform: (bench) => bench.camera.fit(),
  },
  zoomIn: {
    title: () => t("Zoom in"),
    icon: IconZoomIn,
    keys: ["="],
    perform: (bench) => bench.camera.zoom(1.25),
  },
  zoomOut: {
    title: () => t("Zoom out"),
    icon: IconZoomOut,
    keys: ["-"],
    perform: (bench) => bench.camera.zoom(0.8),
  },
  toggleResults: {
    title: () => t("Show or hide the results"),
    icon: IconLayoutBottombar,
    keys: ["R"],
    perform: ({ ui }) =>
      ui.setState(({ resultsPanel }) => ({
        resultsPanel: resultsPanel === "closed" ? "open" : "closed",
      })),
  },
  togglePalette: {
    title: () => t("Show or hide the operators"),
    icon: IconLayoutSidebar,
    keys: ["P"],
    perform: ({ ui }) => ui.setState(({ paletteOpen }) => ({ paletteOpen: !paletteOpen })),
  },
  toggleMinimap: {
    title: () => t("Show or hide the minimap"),
    icon: IconMap,
    keys: ["M"],
    perform: ({ ui }) => ui.setState(({ minimap }) => ({ minimap: !minimap })),
  },
  history: {
    title: () => t("History of runs"),
    icon: IconHistory,
    keys: ["H"],
    perform: () => showHistory(),
  },
} satisfies Record<string, Action>;
