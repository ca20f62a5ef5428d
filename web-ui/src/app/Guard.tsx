import { Component, type ReactNode } from "react";
import { t } from "../language/translate";
import { Message } from "./Message";

/** Keeps a fault in one part of the page from blanking the rest. */
export class Guard extends Component<{ children: ReactNode }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <Message
        tone="failure"
        remedy={{ label: t("Reload the page"), apply: () => location.reload() }}
      >
        {t("This part of the page could not be drawn. Your flow is not affected.")}
      </Message>
    );
  }
}
