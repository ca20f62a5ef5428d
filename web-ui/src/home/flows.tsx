import { Button, Group } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { askName } from "../app/askName";
import { complain, inform } from "../app/notify";
import { flowLink, go } from "../app/route";
import type { AnswerTo } from "../connection/Connection";
import type { FlowCard, Request } from "../connection/protocol";
import { queries, server } from "../connection/server";
import { filesToAdd } from "../editor/workbenches";
import { t } from "../language/translate";

type Named = Pick<FlowCard, "file" | "name">;

/** Changes the workspace, and gives the answer or, after saying why not, nothing. */
async function change<R extends Request>(request: R): Promise<AnswerTo<R> | undefined> {
  try {
    const answer = await server.ask(request);
    void queries.invalidateQueries({ queryKey: ["flows"] });
    return answer;
  } catch (failure) {
    complain(failure);
    return undefined;
  }
}

export async function createFlow(
  name: string,
  template: string | null = null,
  files: File[] = [],
): Promise<void> {
  const saved = await change({ type: "CreateFlow", name, template });
  if (!saved) return;
  filesToAdd.push(...files);
  go(flowLink(saved.file));
}

export function newFlow(): void {
  askName({
    title: t("New flow"),
    confirm: t("Create"),
    name: t("Untitled flow"),
    onAnswer: createFlow,
  });
}

/** A browser numbers a repeated download as in "iris.flow (1).json". */
export const isFlowFile = ({ name }: File) => /\.flow( ?\(\d+\))?\.json$/i.test(name);

export async function importFlows(files: File[]): Promise<void> {
  for (const file of files) {
    const saved = await change({
      type: "ImportFlow",
      fileName: file.name,
      content: await file.text(),
    });
    if (saved)
      inform(
        <a href={flowLink(saved.file)}>
          {t("Open the imported flow {file}", { file: saved.file })}
        </a>,
      );
  }
}

/** Flow files are imported, and data files become the readers of a new flow. */
export async function takeFiles(files: File[]): Promise<void> {
  const data = files.filter((file) => !isFlowFile(file));
  await importFlows(files.filter(isFlowFile));
  if (data[0]) await createFlow(data[0].name.replace(/(?<=.)\.\w+(\.gz)?$/, ""), null, data);
}

export function renameFlow({ file, name }: Named): void {
  askName({
    title: t("Rename the flow"),
    confirm: t("Rename"),
    name,
    onAnswer: (answer) => change({ type: "RenameFlow", file, name: answer }),
  });
}

export function duplicateFlow({ file, name }: Named): void {
  void change({ type: "DuplicateFlow", file, name: t("Copy of {name}", { name }) });
}

export function restoreFlow(file: string): void {
  void change({ type: "RestoreFlow", file });
}

export async function deleteFlow({ file, name }: Named): Promise<void> {
  const trashed = await change({ type: "DeleteFlow", file });
  if (!trashed) return;
  const undo = () => {
    notifications.hide(notification);
    restoreFlow(trashed.file);
  };
  const notification = inform(
    <Group justify="space-between" wrap="nowrap">
      {t("“{name}” is in the trash.", { name })}
      <Button size="compact-xs" variant="default" flex="none" onClick={undo}>
        {t("Undo")}
      </Button>
    </Group>,
  );
}
