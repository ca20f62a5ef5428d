import { Anchor, Modal } from "@mantine/core";
import { lazy, Suspense, useEffect } from "react";
import { Message } from "../app/Message";

import { useFlow } from "../editor/context";
import { t } from "../language/translate";
import classes from "./History.module.css";
import { closeHistory, showHistory, useScope } from "./view";

const HistoryBrowser = lazy(() => import("./HistoryBrowser"));

/** The strip that tells of a queued run, and the dialog with the history. */
export function RunHistory() {
  const scope = useScope();
  useEffect(() => closeHistory, []);
  return (
    <>
      <QueueNotice />
      <Modal
        opened={scope !== null}
        onClose={closeHistory}
        title={t("History of runs")}
        size={1240}
        centered
        transitionProps={{ duration: 0 }}
        closeButtonProps={{ "aria-label": t("Close") }}
        classNames={{ content: classes.dialog, header: classes.title, body: classes.body }}
      >
        <Suspense>{scope && <HistoryBrowser key={scope} scope={scope} />}</Suspense>
      </Modal>
    </>
  );
}

function QueueNotice() {
  const count = useFlow((state) => state.ahead);
  if (count === 0) return null;
  return (
    <Message tone="notice">
      {count === 1
        ? t("This run is queued behind 1 other.")
        : t("This run is queued behind {count} others.", { count })}{" "}
      {t("It starts by itself, even if you close this tab.")}{" "}
      <Anchor component="button" fz="inherit" c="var(--accent)" onClick={() => showHistory("all")}>
        {t("Show all runs")}
      </Anchor>
    </Message>
  );
}
