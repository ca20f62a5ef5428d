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

  /** Removes the escapes from what stands between a cell's quotes, and gives its new end. */
  int unescape(byte[] bytes, int start, int end) {
    int escape = this == BACKSLASH ? '\\' : mark;
    int to = start;
    int from = start;
    for (int at = start; (at = ByteSearch.breakOr((byte) escape, bytes, at, end)) < end; at++) {
      if (bytes[at] == escape && (bytes[at + 1] == mark || bytes[at + 1] == escape)) {
        System.arraycopy(bytes, from, bytes, to, at - from);
        to += at - from;
        from = ++at;
      }
    }
    System.arraycopy(bytes, from, bytes, to, end - from);
    return to + end - from;
  }
}
