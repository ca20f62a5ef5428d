import { useDocumentTitle } from "@mantine/hooks";
import { Message } from "../app/Message";
import { spell } from "../inspector/values";
import { score } from "../language/format";
import { locale, t, translated } from "../language/translate";
import { FlowDrawing } from "./FlowDrawing";
import { NodeSection } from "./NodeSection";
import type { ReportedFlow } from "./ReportedFlow";
import classes from "./ReportPage.module.css";
import { StandingMark } from "./StandingMark";

/** What went wrong and the main scores first, then the flow, then each node's results. */
export function ReportPage({ flow }: { flow: ReportedFlow }) {
  const { name, description, seed, time, parameters } = flow.content;
  const title = name || t("Report");
  useDocumentTitle(`${title} – Opflow`);
  const made = new Date(time).toLocaleString(locale(), { dateStyle: "long", timeStyle: "long" });
  return (
    <main className={classes.page}>
      <header className={classes.header}>
        <h1>{title}</h1>
        <StandingMark standing={flow.standing} />
        {flow.entries.length > 0 && (
          <p>{t("Made by Opflow on {time}, with the seed {seed}.", { time: made, seed })}</p>
        )}
        {description && <p>{description}</p>}
        <dl className={classes.settings}>
          {Object.entries(parameters).map(([parameter, value]) => (
            <div key={parameter}>
              <dt>{parameter}</dt>
              <dd>{spell(value)}</dd>
            </div>
          ))}
        </dl>
      </header>
      <Problems flow={flow} />
      <Scores flow={flow} />
      {flow.entries.length > 0 && <FlowDrawing flow={flow} />}
      {flow.entries.map((entry) => (
        <NodeSection key={entry.anchor} entry={entry} graph={flow.graph} />
      ))}
    </main>
  );
}

function Problems({ flow }: { flow: ReportedFlow }) {
  return flow.content.problems.map(({ node, message }, index) => {
    const entry = flow.entry(node);
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: messages may repeat, and the order is fixed.
      <Message key={index} tone="failure">
        {entry && <a href={`#${entry.anchor}`}>{entry.title}</a>} {message}
      </Message>
    );
  });
}

/** Those of the nodes that evaluate, if there are any: a training loss is no main score. */
function Scores({ flow }: { flow: ReportedFlow }) {
  const scored = flow.entries.filter(({ headline }) => headline);
  const evaluated = scored.filter(({ look }) => look?.category === "evaluate");
  if (scored.length === 0) return null;
  return (
    <nav className={classes.scores} aria-label={t("Main scores")}>
      {(evaluated.length > 0 ? evaluated : scored).map(
        ({ anchor, title, headline }) =>
          headline && (
            <a key={anchor} href={`#${anchor}`}>
              <span className="truncate">{translated(headline.title)}</span>
              <strong>{score(headline.value)}</strong>
              <span className="truncate">{title}</span>
            </a>
          ),
      )}
    </nav>
  );
}
