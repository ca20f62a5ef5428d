import { Button, UnstyledButton } from "@mantine/core";
import home from "../home/Home.module.css";
import { timeAgo } from "../language/format";
import { t } from "../language/translate";
import classes from "./Publishing.module.css";
import { askToStop, describe, showServed } from "./ServedPanel";
import { useServed } from "./served";

/** The home page's list of what is served. Without any, it takes no room. */
export function ServedModels() {
  const served = useServed();
  if (!served?.length) return null;
  return (
    <section aria-label={t("Served models")}>
      <h2>{t("Served models")}</h2>
      <ul className={`${home.rows} ${classes.list}`}>
        {served.map(({ name, version, problem }) => (
          <li key={name} className={home.row}>
            <UnstyledButton className={home.words} fz="inherit" onClick={() => showServed(name)}>
              <strong className="truncate">{name}</strong>
              <span className="truncate" data-problem={problem ? "" : undefined}>
                {problem ?? (version && describe(version))}
              </span>
            </UnstyledButton>
            <span className={home.time}>{version && timeAgo(version.modified)}</span>
            <Button variant="default" onClick={() => askToStop(name)}>
              {t("Stop serving")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
