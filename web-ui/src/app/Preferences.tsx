import { Menu, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { IconLanguage, IconMoon, IconSun } from "@tabler/icons-react";
import { type Language, language, locale, preferredLanguage, t } from "../language/translate";
import { IconButton } from "./IconButton";

const KEY = "opflow-language";

function speak(): void {
  const chosen = localStorage.getItem(KEY);
  language.setState(preferredLanguage(chosen ? [chosen] : navigator.languages));
  document.documentElement.lang = locale();
}

function choose(chosen: Language): void {
  localStorage.setItem(KEY, chosen);
  speak();
}

speak();

/** The language and the theme. Both follow the browser until the user chooses. */
export function Preferences() {
  const { setColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme("light", { getInitialValueInEffect: false }) === "dark";
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <IconButton icon={IconLanguage} label={t("Language")} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item lang="en" onClick={() => choose("en")}>
            English
          </Menu.Item>
          <Menu.Item lang="zh-CN" onClick={() => choose("zh")}>
            简体中文
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <IconButton
        icon={dark ? IconSun : IconMoon}
        label={dark ? t("Light theme") : t("Dark theme")}
        onClick={() => setColorScheme(dark ? "light" : "dark")}
      />
    </>
  );
}
