import { Button, Menu } from "@mantine/core";
import { IconChevronDown, IconSortDescending, IconWand } from "@tabler/icons-react";
import { useGraph, useWorkbench } from "../editor/context";
import { look, runInTurn } from "../editor/running";
import type { Workbench } from "../editor/Workbench";
import { buildComparison, rivalsOf } from "../flow/comparison";
import { addAfter, outputFor } from "../flow/edits";
import type { End, Graph } from "../flow/Graph";
import { t, translated } from "../language/translate";
import { scoreFile } from "../models/scoreFile";
import { OperatorIcon } from "../palette/OperatorIcon";
import { PublishButton } from "../publishing/PublishButton";

const IMPORTANCE = "importance";
/** Each of these needs nothing but a model. */
const STUDIES = ["partial-dependence", "decision-boundary", "what-if", "cross-validate"];
/** These wait for the user to look at their settings. */
const ASKING = ["tune", "save-model"];

/** The model whose scores a node shows, if it is an evaluation right after that model. */
export function scoredModel(graph: Graph, node: string): End | undefined {
  const source = graph.mainWire(node, "table")?.from.node;
  if (graph.operator(node)?.id !== "evaluate" || !source) return undefined;
  const port = outputFor(graph.ports(source), "model")?.name;
  return port ? { node: source, port } : undefined;
}

/** One click from a model to what uses, explains, checks or improves it. */
export function ModelTools({ model }: { model: End }) {
  const bench = useWorkbench();
  const graph = useGraph();
  const others = [...STUDIES, ...ASKING].flatMap((id) => graph.catalog.find(id) ?? []);
  return (
    <>
      <Button.Group mr={4}>
        <Button
          variant="default"
          h={26}
          leftSection={<IconWand size={14} />}
          onClick={() => scoreFile(bench, model)}
        >
          {t("Score a file")}
        </Button>
        <Button
          variant="default"
          h={26}
          leftSection={<IconSortDescending size={14} />}
          onClick={() => study(bench, model, IMPORTANCE)}
        >
          {t("Which columns matter?")}
        </Button>
        <Menu position="bottom-end">
          <Menu.Target>
            <Button variant="default" h={26} px={6} aria-label={t("More about this model")}>
              <IconChevronDown size={14} />
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {rivalsOf(graph, model.node).length > 0 && (
              <Menu.Item
                leftSection={<OperatorIcon operator={graph.catalog.find("compare")} size={20} />}
                onClick={() => compare(bench, model.node)}
              >
                {t("Compare with other models")}
              </Menu.Item>
            )}
            {others.map((operator) => (
              <Menu.Item
                key={operator.id}
                leftSection={<OperatorIcon operator={operator} size={20} />}
                onClick={() => study(bench, model, operator.id)}
              >
                {translated(operator.title)}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </Button.Group>
      <PublishButton model={model} />
    </>
  );
}

async function compare(bench: Workbench, learner: string): Promise<void> {
  const node = bench.edit((draft) => buildComparison(draft, learner));
  bench.select([node]);
  bench.camera.fit();
  await runInTurn(bench, [node]);
}

/** Goes to the model's node of that operator, which is added if there is none, and runs it. */
async function study(bench: Workbench, model: End, operator: string): Promise<void> {
  const { graph } = bench;
  const existing = graph
    .outOf(model.node)
    .find(({ from, to }) => from.port === model.port && graph.operator(to.node)?.id === operator);
  if (existing) {
    bench.goTo([existing.to.node]);
    return look(bench, existing.to.node);
  }
  const node = bench.edit((draft) => addAfter(draft, model, operator));
  bench.goTo([node]);
  if (ASKING.includes(operator)) return;
  await runInTurn(bench, [node]);
}
