package dev.opflow.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.balance.Balance;
import dev.opflow.prepare.categories.Encode;
import dev.opflow.prepare.categories.EncodeTarget;
import dev.opflow.prepare.features.SelectFeatures;
import dev.opflow.prepare.gaps.Impute;
import dev.opflow.prepare.numbers.Bin;
import dev.opflow.prepare.numbers.Clip;
import dev.opflow.prepare.numbers.LogTransform;
import dev.opflow.prepare.numbers.QuantileTransform;
import dev.opflow.prepare.numbers.Scale;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random chains of steps, on tables full of gaps, ties and extremes. */
class OddTablesTest {
  private static final List<List<String>> CELLS =
      List.of(
          List.of("", "0", "1", "-0.0", "2.5", "-7"),
          List.of("", "1e300", "-1e300", "Infinity", "-Infinity", "4.9e-324", "1"),
          List.of("0.1"),
          List.of("", "", "", "", "", "", "3"),
          List.of("0", "0", "0", "0", "1"),
          List.of("", "9007199254740993", "-9223372036854775807", "5"),
          List.of("", "a", "b", "other", "missing", "é"),
          List.of("", "true", "false"),
          List.of("", "2024-02-29", "1969-12-31"));

  private static final List<Trial> STEPS =
      Stream.of(
              Samples.variants(
                  Trial.of(new Impute()),
                  "{indicators: true}",
                  "{method: 'median'}",
                  "{method: 'mode'}",
                  "{method: 'constant'}"),
              Samples.variants(
                  Trial.of(new Scale()), "{}", "{method: 'minmax'}", "{method: 'robust'}"),
              Samples.variants(
                  Trial.of(new Encode()),
                  "{maxCategories: 2}",
                  "{method: 'ordinal'}",
                  "{method: 'count'}"),
              Samples.variants(Trial.of(new EncodeTarget()), "{}", "{smoothing: 0}"),
              Samples.variants(
                  Trial.of(new Clip()), "{}", "{method: 'iqr'}", "{method: 'deviation'}"),
              Samples.variants(Trial.of(new LogTransform()), "{}", "{method: 'signed'}"),
              Samples.variants(Trial.of(new QuantileTransform()), "{}", "{distribution: 'normal'}"),
              Samples.variants(Trial.of(new Bin()), "{}", "{method: 'width', output: 'index'}"),
              Samples.variants(
                  Trial.of(new SelectFeatures()),
                  "{keep: 3}",
                  "{method: 'f-test', keep: 3}",
                  "{method: 'variance'}",
                  "{method: 'correlation'}"),
              Samples.variants(
                  Trial.of(new Balance()), "{}", "{method: 'undersample'}", "{method: 'smote'}"))
          .flatMap(List::stream)
          .toList();

  @Test
  void aModelPreparesRawTestRowsAsTheChainDid() {
    SplittableRandom random = new SplittableRandom(1);
    int finished = 0;
    for (int round = 0; round < 300; round++) {
      Table raw = oddTable(random);
      Table prepared = raw;
      try {
        for (int step = 0; step < 3; step++) {
          prepared = pick(STEPS, random).input(prepared).run().table();
        }
      } catch (ProblemException refusal) {
        assertThat(refusal.getMessage()).doesNotContain("NaN", "null");
        continue;
      }
      Table test = prepared.part(Part.TEST);
      assertThat(Samples.replayed(prepared, raw.part(Part.TEST)))
          .isEqualTo(Tables.lines(test.withSchema(Schema.of(test.schema().features()))));
      finished++;
    }
    assertThat(finished).isGreaterThan(200);
  }

  @Test
  void noStepOnNumbersTurnsAValueIntoAGap() {
    SplittableRandom random = new SplittableRandom(2);
    Set<String> ids = Set.of("clip", "log-transform", "quantile-transform", "bin", "impute");
    for (int round = 0; round < 30; round++) {
      Table raw = oddTable(random);
      for (Trial step :
          STEPS.stream().filter(one -> ids.contains(one.definition().id())).toList()) {
        Batch prepared = step.input(raw).run().table().whole();
        for (String name : raw.schema().names()) {
          assertThat(prepared.missingCount(name))
              .as("%s %s", step.definition().id(), step.settings())
              .isLessThanOrEqualTo(raw.whole().missingCount(name));
        }
      }
    }
  }

  private static Table oddTable(SplittableRandom random) {
    List<List<String>> columns = Stream.generate(() -> pick(CELLS, random)).limit(5).toList();
    return Samples.lines(
        "a, b, c, d, e, y:label, part:part",
        random.nextInt(2, 30),
        row ->
            String.join(",", columns.stream().map(cells -> pick(cells, random)).toList())
                + pick(List.of(",yes", ",no", ",no", ",maybe", ","), random)
                + (row % 3 == 1 ? ",test" : ",train"));
  }

  private static <T> T pick(List<T> items, SplittableRandom random) {
    return items.get(random.nextInt(items.size()));
  }
}
