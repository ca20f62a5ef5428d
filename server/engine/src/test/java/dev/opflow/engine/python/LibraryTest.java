package dev.opflow.engine.python;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LibraryTest {
  private static final String SOURCE =
      """
      import numpy as np
      from math import (
          floor,
          sqrt,
      )


      def unused(x):
          return floor(x)


      def length(x):
          "Not unused."
          return f"{root(x)}"


      def root(x):
          return sqrt(x)
      """;

  @Test
  void aScriptGetsJustWhatItUsesEachAfterWhatThatNeeds() {
    Library library = new Library();
    library.add(SOURCE);

    List<String> helpers =
        library.definitionsFor("length(table.unused, 'unused', unused=1) # unused");

    assertThat(helpers)
        .extracting(helper -> helper.lines().findFirst().orElseThrow())
        .containsExactly("def root(x):", "def length(x):");
    assertThat(library.importsFor(String.join("\n", helpers)))
        .containsExactly(new Library.Import("math", "sqrt", false));
  }
}
