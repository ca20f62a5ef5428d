package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.data.files.cells.Visit;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** A text file, perhaps gzipped, whose content is handed on as UTF-8. */
public final class TextFile {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final long PREVIEW_BYTES = 8 << 20;

  /**
   * Of the encodings with several bytes to a letter, these have no state and keep ASCII's breaks.
   */
  private static final Set<String> CAN_BE_CUT =
      Set.of(
          "UTF-8",
          "GB18030",
          "GBK",
          "GB2312",
          "Big5",
          "Shift_JIS",
          "windows-31j",
          "EUC-JP",
          "EUC-KR",
          "x-EUC-TW");

  /** The detector also gives these answers for UTF-8 with a letter or two beyond ASCII. */
  private static final Set<String> LIKE_UTF_8 = Set.of("TIS620", "IBM855", "IBM866", "ISO-8859-7");

  private final Visit visit;
  private final Charset charset;
  private final FileBytes content;

  /** A file in the stated encoding, or else in the one that its bytes show. */
  public TextFile(Visit visit, Optional<String> encoding) throws IOException {
    this.visit = visit;
    this.content = new FileBytes(visit, encoding.isEmpty() && !visit.isPreview());
    this.charset = charset(encoding.isPresent() ? encoding.get() : detect());
    visit.inferences().inferred("encoding", charset.name());
  }

  /** The text as UTF-8, without a byte-order mark. */
  public InputStream open() throws IOException {
    return asUtf8(content.open(visit.progress()), true);
  }

  /** The text between two line ends, which are given in bytes, as UTF-8. */
  InputStream open(long from, long to) throws IOException {
    return asUtf8(FileBytes.range(visit, from, to), from == 0);
  }

  /** Says that the encoding is a guess. Only Unicode's can be told for certain. */
  public void noticeGuess() {
    if (!charset.name().startsWith("UTF-") && !charset.equals(US_ASCII)) {
      visit
          .inferences()
          .noticeFirst(
              "encoding " + charset.name(),
              "The encoding of \"%s\" is guessed to be %s. If some letters look wrong, set the encoding that the file was saved in."
                  .formatted(visit.name(), charset.name()),
              Optional.empty());
    }
  }

  String encoding() {
    return charset.name();
  }

  /** Whether a line end can be told in the bytes, and the text be read from there on. */
  boolean canBeCut() {
    return CAN_BE_CUT.contains(charset.name())
        || (charset.canEncode()
            && charset.newEncoder().maxBytesPerChar() == 1
            && Arrays.equals("\r\n".getBytes(charset), "\r\n".getBytes(US_ASCII)));
  }

  private InputStream asUtf8(InputStream bytes, boolean startsFile) throws IOException {
    try {
      boolean isUtf8 = charset.equals(UTF_8) || charset.equals(US_ASCII);
      InputStream text = isUtf8 ? bytes : transcoded(bytes);
      return startsFile ? new UnicodeBOMInputStream(text) : text;
    } catch (IOException | RuntimeException failure) {
      bytes.close();
      throw failure;
    }
  }

  private InputStream transcoded(InputStream bytes) throws IOException {
    InputStream text =
        ReaderInputStream.builder()
            .setReader(new InputStreamReader(bytes, charset.newDecoder()))
            .setCharset(UTF_8)
            .get();
    return new ProxyInputStream(text) {
      @Override
      protected void handleIOException(IOException failure) throws IOException {
        if (failure instanceof CharacterCodingException) {
          throw new ProblemException(
              "encoding",
              "The file \"%s\" is not all in the encoding %s. Set the encoding that it was saved in."
                  .formatted(visit.name(), charset.name()));
        }
        throw failure;
      }
    };
  }

  private String detect() throws IOException {
    try (InputStream bytes =
        BoundedInputStream.builder()
            .setInputStream(new BufferedInputStream(content.open(_ -> {}), BUFFER_BYTES))
            .setMaxCount(visit.isPreview() ? PREVIEW_BYTES : Long.MAX_VALUE)
            .get()) {
      return trusted(UniversalDetector.detectCharset(bytes));
    }
  }

  private String trusted(@Nullable String name) {
    if (name == null) {
      throw new ProblemException(
          "encoding",
          "The encoding of \"%s\" cannot be told: it has control characters or too few letters to go by, or is no text. Set the encoding, such as windows-1252, UTF-16LE or GB18030."
              .formatted(visit.name()),
          new Suggestion("Read it as windows-1252", Map.of("encoding", "windows-1252")));
    }
    if (LIKE_UTF_8.contains(name)) {
      throw new ProblemException(
          "encoding",
          "The file \"%s\" may be in the encoding %s, or in UTF-8 with few letters beyond ASCII. Set the encoding that it was saved in."
              .formatted(visit.name(), name),
          new Suggestion("Read it as UTF-8", Map.of("encoding", "UTF-8")));
    }
    return name;
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name.strip());
    } catch (IllegalArgumentException _) {
      throw new ProblemException(
          "encoding",
          "The encoding \"%s\" is unknown. Choose one such as UTF-8, UTF-16, GB18030 or windows-1252."
              .formatted(name));
    }
  }
}
