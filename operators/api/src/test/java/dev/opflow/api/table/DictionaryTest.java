package dev.opflow.api.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DictionaryTest {
  @Test
  void textsWithOneHashKeepCodesOfTheirOwn() {
    // "Aa" and "BB" have the same hash, and so have all texts of as many of them.
    List<String> texts =
        IntStream.range(1024, 2048)
            .mapToObj(n -> Integer.toBinaryString(n).replace("0", "Aa").replace("1", "BB"))
            .toList();
    Texts twice = Texts.of(Stream.concat(texts.stream(), texts.stream()).toArray(String[]::new));
    assertThat(twice.dictionary()).containsExactlyElementsOf(texts);
    assertThat(twice.codes()).isEqualTo(IntStream.range(0, 2048).map(row -> row % 1024).toArray());
  }
}
