import { Menu } from "@mantine/core";
import { IconPlus, IconVariable } from "@tabler/icons-react";
import { createContext, type MouseEvent, useContext, useRef, useState } from "react";

import type { Json, Setting } from "../connection/protocol";
import { useFlow, useWorkbench } from "../editor/context";
import type { Declaration } from "../flow/document";
import { t, translated } from "../language/translate";
import { canStandFor, declare, fits, standingFor, typeFor } from "./declarations";
import classes from "./Parameters.module.css";
import { markOf, parametersIn, referenceTo, textOf, valueOfText } from "./references";

/** Whether the fields below are settings of a node, which can use the flow's parameters. */
export const TakesParameters = createContext(false);

interface Props {
  setting: Setting;
  value: Json;
  open: Json;
  onChange(value: Json): void;
}

type Span = [start: number, end: number];

/**
 * Lets a setting use a parameter: for all of its value, or for the marked part of its text. Every
 * field draws this at each keystroke, so the menu exists only while it is open.
 */
export function ParameterMenu(props: Props) {
  const button = useRef<HTMLButtonElement>(null);
  const [opened, setOpened] = useState<{ span?: Span }>();
  const label = t("Use a parameter for {setting}", { setting: translated(props.setting.label) });
  if (!useContext(TakesParameters) || !canStandFor(props.setting)) return null;
  const close = () => {
    setOpened(undefined);
    button.current?.focus();
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        className={classes.offer}
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={opened !== undefined}
        onClick={(event) => setOpened({ span: markedSpan(event) })}
      >
        <IconVariable size={15} stroke={1.8} />
      </button>
      {opened && (
        <Menu opened onClose={close} position="bottom-end" offset={14}>
          <Menu.Target>
            <button type="button" tabIndex={-1} aria-label={label} className={classes.anchor} />
          </Menu.Target>
          <Menu.Dropdown miw={200} mah={360} style={{ overflowY: "auto" }}>
            <Offers {...props} span={opened.span} />
          </Menu.Dropdown>
        </Menu>
      )}
    </>
  );
}

/** A field keeps its selection when it loses the focus. */
function markedSpan({ currentTarget }: MouseEvent): Span | undefined {
  const input = currentTarget.closest("[data-setting]")?.querySelector("input");
  if (!input?.selectionEnd || input.selectionStart === null) return undefined;
  return [input.selectionStart, input.selectionEnd];
}

function Offers({ setting, value, open, onChange, span }: Props & { span?: Span }) {
  const bench = useWorkbench();
  const declared = useFlow(({ outline }) => outline.parameters);
  const isComponent = useFlow(({ document }) => document.component !== undefined);
  const isText = setting.accepts.type === "Text" || setting.accepts.type === "FilePath";
  const text = isText ? textOf(value) : "";
  const isPlain = parametersIn(value).length === 0;
  const [start, end] = isPlain && span ? span : [text.length, text.length];
  const marked = end - start < text.length ? text.slice(start, end) : "";
  const inserted = (name: string) =>
    valueOfText(text.slice(0, start) + markOf(name) + text.slice(end));
  const create = (stem: string, declaration: Declaration, use: (name: string) => Json) =>
    bench.session.asOneStep(() =>
      onChange(use(bench.edit((draft) => declare(draft, stem, declaration)))),
    );
  // A component's settings keep the whole form of those behind them.
  const type = isComponent ? "setting" : typeFor(setting.accepts);
  const current = value ?? (setting.fallback === null ? null : open);
  const whole = declared.filter(({ accepts }) => fits(accepts, setting.accepts));
  return (
    <>
      {marked && (
        <Menu.Item
          leftSection={<IconPlus size={15} />}
          onClick={() => create("text", { type: "text", default: marked }, inserted)}
        >
          {t("Make “{text}” a parameter", { text: marked })}
        </Menu.Item>
      )}
      <Menu.Item
        leftSection={<IconPlus size={15} />}
        disabled={!isPlain}
        onClick={() => create(setting.name, standingFor(setting.label, current, type), referenceTo)}
      >
        {isComponent ? t("Make it a setting of the component") : t("Make it a parameter")}
      </Menu.Item>
      {whole.length > 0 && <Menu.Label>{t("Take its value from")}</Menu.Label>}
      {whole.map(({ name }) => (
        <Offer key={name} name={name} onClick={() => onChange(referenceTo(name))} />
      ))}
      {text && declared.length > 0 && (
        <>
          <Menu.Label>
            {marked ? t("Replace “{text}” with", { text: marked }) : t("Insert into the text")}
          </Menu.Label>
          {declared.map(({ name }) => (
            <Offer key={name} name={name} onClick={() => onChange(inserted(name))} />
          ))}
        </>
      )}
    </>
  );
}

function Offer({ name, onClick }: { name: string; onClick(): void }) {
  return (
    <Menu.Item onClick={onClick}>
      <span className={classes.chip}>{name}</span>
    </Menu.Item>
  );
}
