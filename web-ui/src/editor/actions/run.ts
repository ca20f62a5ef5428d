import {
  IconBrain,
  IconFlagCheck,
  IconPlayerPlay,
  IconPlayerStop,
  IconPlayerTrackNext,
  IconReportAnalytics,
  IconTable,
  IconVariable,
  IconWand,
  IconWorldUpload,
} from "@tabler/icons-react";
import { trainerOf } from "../../components/members";
import type { Cargo } from "../../connection/protocol";
import { outputFor } from "../../flow/edits";
import type { End } from "../../flow/Graph";
import { t } from "../../language/translate";
import { scoreFile } from "../../models/scoreFile";
import { askForValues } from "../../parameters/asking";
import { askToPublish } from "../../publishing/PublishForm";
import { keepBest, look, run, stop } from "../running";
import { areBypassed } from "../selected";
import type { Workbench } from "../Workbench";
import { type Action, hasNodes } from "./Action";

const isRunning = ({ session }: Workbench) => session.state.running;

// These are about the node that is selected alone.
const nodeOf = ({ node }: Workbench) => node ?? "";
const stateOf = (bench: Workbench) => bench.status(bench.node)?.state;
const isActive = (bench: Workbench) => bench.node !== undefined && !areBypassed(bench);
const trainer = (bench: Workbench) => trainerOf(bench.session.state, nodeOf(bench));
const gives = (bench: Workbench, cargo: Cargo) =>
  isActive(bench) && outputOf(bench, cargo).port !== "";
const hasTrained = (bench: Workbench) => gives(bench, "model") && stateOf(bench) === "done";

function outputOf(bench: Workbench, cargo: Cargo): End {
  const node = nodeOf(bench);
  return { node, port: outputFor(bench.graph.ports(node), cargo)?.name ?? "" };
}

/** Running the flow, and using what a node has made. */
export const RUN_ACTIONS = {
  runAll: {
    title: () => t("Run all"),
    icon: IconPlayerPlay,
    keys: ["mod+Enter"],
    whileTyping: true,
    enabled: (bench) => !isRunning(bench) && hasNodes(bench),
    perform: (bench) => run(bench),
  },
  runToHere: {
    title: () => t("Run to here"),
    icon: IconPlayerTrackNext,
    keys: ["shift+Enter"],
    enabled: (bench) => !isRunning(bench) && isActive(bench),
    perform: (bench) => run(bench, bench.selectedNodes),
  },
  runWithParameters: {
    title: () => t("Run with parameters"),
    icon: IconVariable,
    enabled: (bench) => !isRunning(bench) && bench.session.state.outline.parameters.length > 0,
    perform: (bench) => askForValues(bench, () => run(bench)),
  },
  stop: {
    title: () => t("Stop"),
    icon: IconPlayerStop,
    keys: ["mod+."],
    whileTyping: true,
    enabled: isRunning,
    perform: stop,
  },
  keepBest: {
    title: () => t("Stop and keep the best"),
    icon: IconFlagCheck,
    enabled: (bench) =>
      stateOf(bench) === "running" && bench.session.state.curves.has(trainer(bench)),
    perform: (bench) => keepBest(trainer(bench)),
  },
  showResults: {
    title: () => t("Show results"),
    icon: IconReportAnalytics,
    keys: ["V"],
    enabled: isActive,
    perform: (bench) => look(bench, nodeOf(bench)),
  },
  previewTable: {
    title: () => t("Preview the table"),
    icon: IconTable,
    enabled: (bench) => gives(bench, "table"),
    perform: (bench) => look(bench, nodeOf(bench), outputOf(bench, "table").port),
  },
  scoreFile: {
    title: () => t("Score a file"),
    icon: IconWand,
    enabled: (bench) => !isRunning(bench) && hasTrained(bench),
    perform: (bench) => scoreFile(bench, outputOf(bench, "model")),
  },
  showModel: {
    title: () => t("Model information"),
    icon: IconBrain,
    enabled: (bench) => gives(bench, "model"),
    perform: (bench) => look(bench, nodeOf(bench), outputOf(bench, "model").port),
  },
  publish: {
    title: () => t("Publish"),
    icon: IconWorldUpload,
    enabled: hasTrained,
    perform: (bench) => askToPublish(bench.session.state.file, outputOf(bench, "model")),
  },
} satisfies Record<string, Action>;
