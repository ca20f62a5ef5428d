package dev.opflow.engine.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.stream.Stream;

/** An array of texts as bytes: their number, their lengths, and all of them end to end in UTF-8. */
public final class TextArrays {
  private TextArrays() {}

  /** The bytes of some texts. */
  public static byte[] toBytes(String[] texts) {
    byte[] joined = String.join("", texts).getBytes(UTF_8);
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + texts.length) + joined.length);
    bytes.putInt(texts.length);
    Stream.of(texts).forEach(text -> bytes.putInt(text.length()));
    return bytes.put(joined).array();
  }

  /** The texts that fill the buffer, whose position stays as it is. */
  public static String[] fromBytes(ByteBuffer bytes) {
    int count = bytes.getInt(0);
    int textStart = Math.multiplyExact(Integer.BYTES, 1 + count);
    byte[] utf8 = new byte[bytes.limit() - textStart];
    bytes.get(textStart, utf8);
    String joined = new String(utf8, UTF_8);
    String[] texts = new String[count];
    int start = 0;
    for (int index = 0; index < count; index++) {
      int end = start + bytes.getInt(Integer.BYTES * (1 + index));
      texts[index] = joined.substring(start, end);
      start = end;
    }
    return texts;
  }
}
