import { closeDialog, DialogForm } from "../app/dialogs";
import { useFlow } from "../editor/context";
import { openDialog } from "../editor/dialog";
import type { Workbench } from "../editor/Workbench";
import { t } from "../language/translate";
import { useValues, ValueFields } from "./ValueFields";

/** Whether a parameter that is used has neither a default nor a given value. */
export const lacksValues = ({ session }: Workbench) =>
  session.state.outline.parameters.some(({ required }) => required);

/** Asks for the values of the flow's parameters, and then starts a run. */
export function askForValues(bench: Workbench, start: () => void): void {
  openDialog(bench, t("Run with parameters"), <Question start={start} />);
}

function Question({ start }: { start(): void }) {
  const values = useValues();
  const lacking = useFlow(({ outline }) => outline.parameters.some(({ required }) => required));
  return (
    <DialogForm
      confirm={t("Run")}
      disabled={lacking || values.refusal !== undefined}
      onConfirm={() => {
        closeDialog();
        start();
      }}
    >
      <ValueFields values={values} />
    </DialogForm>
  );
}
