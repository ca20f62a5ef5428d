package dev.opflow.neural;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {}                                       | 5000  | 2 | true
          {}                                       | 10001 | 1 | false
          {hidden: [2000, 2000]}                   | 5000  | 1 | false
          {preset: 'textbook', solver: 'lbfgs'}    | 150   | 1 | true
          {preset: 'textbook', solver: 'lbfgs'}    | 150   | 2 | false
          """)
  void onlyAQuickFitOnASmallTableIsOneTask(
      String settings, long rows, int partitions, boolean isOneTask) {
    assertThat(new Placement(design(settings, rows), rows).isOneTask(20, 2, partitions))
        .isEqualTo(isOneTask);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {}                                       | 1000000  | 8  | 8
          {preset: 'textbook'}                     | 11000    | 8  | 5
          {preset: 'textbook', maxIterations: 1}   | 11000    | 8  | 1
          {preset: 'textbook', solver: 'lbfgs'}    | 150      | 8  | 3
          {preset: 'textbook', solver: 'lbfgs'}    | 10000000 | 4  | 8
          """)
  void everySlotGetsAShardIfRowsAndStepsAllow(String settings, long rows, int slots, int shards) {
    assertThat(new Placement(design(settings, rows), rows).shards(slots, 20)).isEqualTo(shards);
  }

  @Test
  void momentumMakesUpForFewerStepsAndMoreNoise() {
    // Eight batches of 64 rows are twice the 256 of one machine, and each has twice its noise.
    Rhythm rhythm =
        Rhythm.of(design("{batchSize: 256, maxIterations: 4}", 1_024_000), 1_024_000, 8);

    assertThat(rhythm).isEqualTo(new Rhythm(2_000, 12, 256, 0.25, 4, 0.5, true));
    assertThat(rhythm.momentum()).isEqualTo(0.75f);
  }

  private static Design design(String settings, long rows) {
    return Design.of(
        Samples.settings(Trial.of(new MlpClassifier()).settings(settings)).network(), rows);
  }
}
