import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const CJK = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC"';
const compact = { defaultProps: { size: "xs" } };
const dropdown = { defaultProps: { size: "xs", comboboxProps: { shadow: "md" } } };

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: 7,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  fontFamily: `"Inter Variable", system-ui, ${CJK}, sans-serif`,
  fontSizes: { xs: "0.8125rem", sm: "0.875rem" },
  radius: { md: "0.4375rem" },
  headings: { fontWeight: "600" },
  colors: {
    dark: [
      "#e4e6eb",
      "#c3c7d1",
      "#a0a6b3",
      "#757c8a",
      "#3a3e49",
      "#30333c",
      "#262830",
      "#1c1e24",
      "#17181d",
      "#121317",
    ],
  },
  components: {
    Autocomplete: dropdown,
    Button: compact,
    // As a <header>, it would be a second banner of the page.
    ModalHeader: { defaultProps: { component: "div" } },
    MultiSelect: dropdown,
    NativeSelect: compact,
    Select: dropdown,
    TagsInput: dropdown,
    TextInput: compact,
    Textarea: compact,
    Menu: {
      defaultProps: {
        shadow: "md",
        withInitialFocusPlaceholder: false,
        transitionProps: { duration: 0 },
      },
    },
    Tooltip: {
      defaultProps: { openDelay: 400, fz: 12, events: { hover: true, focus: true, touch: false } },
    },
  },
});

/** The library's own greys and reds are too faint to read as small text. */
export const readableColors: CSSVariablesResolver = () => {
  const colors = {
    "--mantine-color-dimmed": "var(--muted)",
    "--mantine-color-placeholder": "var(--faint)",
    "--mantine-color-error": "var(--warn)",
  };
  return { variables: {}, light: { ...colors, "--mantine-color-text": "#1c1f26" }, dark: colors };
};
