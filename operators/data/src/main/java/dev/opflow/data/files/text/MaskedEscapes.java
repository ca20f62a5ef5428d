package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A file's bytes as the encoding detector is shown them. It rules out UTF-8 at the first escape or
 * shift character, such as that of a terminal's colour code, so these become NUL.
 */
final class MaskedEscapes extends ProxyInputStream {
  private static final char[] ESCAPE_AND_SHIFTS = {0x1B, 0x0E, 0x0F};

  MaskedEscapes(InputStream bytes) {
    super(bytes);
  }

  /** The detector reads in no other way. A string is searched far faster than an array. */
  @Override
  public int read(byte[] bytes) throws IOException {
    int count = super.read(bytes);
    String text = new String(bytes, 0, Math.max(0, count), ISO_8859_1);
    for (char control : ESCAPE_AND_SHIFTS) {
      for (int at = text.indexOf(control); at >= 0; at = text.indexOf(control, at + 1)) {
        bytes[at] = 0;
      }
    }
    return count;
  }
}
