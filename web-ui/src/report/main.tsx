import "@mantine/core/styles.css";
import "../app/global.css";
import { MantineProvider } from "@mantine/core";
import { createRoot } from "react-dom/client";
import { readableColors, theme } from "../app/theme";
import type { ReportContent } from "../connection/protocol";
import { language, learnOperatorTexts, locale, preferredLanguage } from "../language/translate";
import { ReportedFlow } from "./ReportedFlow";
import { ReportPage } from "./ReportPage";

const embedded = (id: string) => JSON.parse(document.getElementById(id)?.textContent ?? "");
const content: ReportContent = embedded("content");

language.setState(preferredLanguage(navigator.languages));
learnOperatorTexts(content.translations);
document.documentElement.lang = locale();

createRoot(document.getElementById("root") as HTMLElement).render(
  <MantineProvider theme={theme} cssVariablesResolver={readableColors} defaultColorScheme="auto">
    <ReportPage flow={new ReportedFlow(content, embedded("icons"))} />
  </MantineProvider>,
);
