import { ActionIcon, type ActionIconProps, Tooltip } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ComponentProps } from "react";

interface Props extends ActionIconProps, Omit<ComponentProps<"button">, keyof ActionIconProps> {
  icon: Icon;
  label: string;
  shortcut?: string;
  small?: boolean;
}

/** A button that shows an icon, and says its name on hover and to screen readers. */
export function IconButton({ icon: Glyph, label, shortcut, small, ...rest }: Props) {
  return (
    <Tooltip label={shortcut ? `${label} (${shortcut})` : label}>
      <ActionIcon
        variant="subtle"
        color="gray"
        size={small ? 24 : 30}
        aria-label={label}
        bg={rest.disabled ? "transparent" : undefined}
        c={rest.disabled ? undefined : "dimmed"}
        {...rest}
      >
        <Glyph size={small ? 15 : 18} stroke={1.8} />
      </ActionIcon>
    </Tooltip>
  );
}
