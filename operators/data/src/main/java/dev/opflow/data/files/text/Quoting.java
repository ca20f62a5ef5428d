package dev.opflow.data.files.text;

import dev.opflow.api.settings.Label;

/** How a cell that holds a separator or a line break is enclosed. */
public enum Quoting {
  @Label("Double quotes")
  DOUBLE('"'),
  @Label("Double quotes, with a backslash before inner ones")
  BACKSLASH('"'),
  @Label("Single quotes")
  SINGLE('\''),
  @Label("No quotes")
  NONE(Dialect.NO_BYTE);

  private final int mark;

  Quoting(int mark) {
    this.mark = mark;
  }

  int mark() {
    return mark;
  }
}
