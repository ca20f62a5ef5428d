import type { ReactNode } from "react";
import type { Remark, View } from "../../connection/protocol";
import { RowEditor } from "../../explaining/RowEditor";
import { t } from "../../language/translate";
import { ApplicableTrials } from "../../tuning/ApplicableTrials";
import { Notices } from "../Notices";
import classes from "./Report.module.css";
import { ViewCards } from "./ViewCards";

interface Props {
  notices: Remark[];
  views: View[];
  children?: ReactNode;
}

/** A node's notices and views. */
export function Report({ notices, views, children }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section className={classes.report} tabIndex={0} aria-label={t("Report")}>
      <Notices notices={notices} />
      <ViewCards
        views={views}
        trialsTable={(trials) => <ApplicableTrials trials={trials} />}
        rowForm={(form) => <RowEditor form={form} />}
      >
        {children}
      </ViewCards>
    </section>
  );
}
