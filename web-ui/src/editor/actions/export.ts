import { IconBrandPython, IconDownload, IconFileAnalytics } from "@tabler/icons-react";
import { complain } from "../../app/notify";
import { exportFlow } from "../../components/files";
import { download, flowAddress } from "../../connection/transfers";
import { showPython } from "../../exporting/PythonExport";
import { withoutSuffix } from "../../flow/paths";
import { t } from "../../language/translate";
import { type Action, hasNodes } from "./Action";

/** Taking the flow out of the editor. */
export const EXPORT_ACTIONS = {
  export: {
    title: () => t("Export the flow"),
    icon: IconDownload,
    perform: ({ session, document }) => {
      const operators = Object.values(document.nodes).map(({ operator }) => operator);
      exportFlow(session.state.file, operators).catch(complain);
    },
  },
  python: {
    title: () => t("Export as Python"),
    icon: IconBrandPython,
    enabled: hasNodes,
    perform: ({ session }) => showPython(session.state.file),
  },
  report: {
    title: () => t("Download a report"),
    icon: IconFileAnalytics,
    enabled: hasNodes,
    perform: ({ session }) => {
      const { file } = session.state;
      download(`${flowAddress(file)}/report`, `${withoutSuffix(file)}.html`).catch(complain);
    },
  },
} satisfies Record<string, Action>;
