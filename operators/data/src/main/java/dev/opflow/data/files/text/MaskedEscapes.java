package dev.opflow.data.files.text;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A file's bytes as the encoding detector is shown them. It rules out UTF-8 at the first shift or
 * escape character, such as that of a terminal's colour code, so these become a harmless one.
 */
final class MaskedEscapes extends ProxyInputStream {
  private static final byte SHIFT_OUT = 0x0E;
  private static final byte ESCAPE = 0x1B;
  private static final byte OTHER_CONTROL = 0x01;

  MaskedEscapes(InputStream bytes) {
    super(bytes);
  }

  /** The detector reads in no other way. */
  @Override
  public int read(byte[] bytes) throws IOException {
    int count = super.read(bytes);
    for (int at = 0; at < count; at++) {
      if ((char) (bytes[at] - SHIFT_OUT) <= ESCAPE - SHIFT_OUT) {
        bytes[at] = OTHER_CONTROL;
      }
    }
    return count;
  }
}
