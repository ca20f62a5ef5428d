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
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** A text file, perhaps gzipped, whose content is handed on as UTF-8. */
public final class TextFile {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final long PREVIEW_BYTES = 8 << 20;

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
    InputStream bytes = content.open(visit.progress());
    try {
      boolean isUtf8 = charset.equals(UTF_8) || charset.equals(US_ASCII);
      return new UnicodeBOMInputStream(isUtf8 ? bytes : transcoded(bytes));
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
      String name = UniversalDetector.detectCharset(bytes);
      if (name == null) {
        throw new ProblemException(
            "encoding",
            "The encoding of \"%s\" cannot be told: it has control characters or too few letters to go by, or is no text. Set the encoding, such as windows-1252, UTF-16LE or GB18030."
                .formatted(visit.name()),
            new Suggestion("Read it as windows-1252", Map.of("encoding", "windows-1252")));
      }
      return name;
    }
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
