import { COMPONENT_ACTIONS } from "../../components/actions";
import type { Workbench } from "../Workbench";
import type { Action } from "./Action";
import { ADD_ACTIONS, EDIT_ACTIONS } from "./edit";
import { EXPORT_ACTIONS } from "./export";
import { RUN_ACTIONS } from "./run";
import { VIEW_ACTIONS } from "./view";

const ACTIONS = {
  ...RUN_ACTIONS,
  ...ADD_ACTIONS,
  ...EDIT_ACTIONS,
  ...COMPONENT_ACTIONS,
  ...VIEW_ACTIONS,
  ...EXPORT_ACTIONS,
};

export type ActionName = keyof typeof ACTIONS;

export function isEnabled(bench: Workbench, name: ActionName): boolean {
  const action: Action = ACTIONS[name];
  return action.enabled?.(bench) ?? true;
}

/** An action as it stands just now. */
export function actionOf(bench: Workbench, name: ActionName) {
  const action: Action = ACTIONS[name];
  return {
    ...action,
    name,
    title: action.title(bench),
    enabled: isEnabled(bench, name),
    perform: () => action.perform(bench),
  };
}

/** All that can be done just now. */
export function enabledActions(bench: Workbench) {
  const names = Object.keys(ACTIONS) as ActionName[];
  return names.filter((name) => isEnabled(bench, name)).map((name) => actionOf(bench, name));
}
