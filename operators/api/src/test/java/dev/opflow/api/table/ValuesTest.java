package dev.opflow.api.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.opflow.api.Samples;
import dev.opflow.api.Workers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Property(seed = "1")
  void anyNumberReadsBackFromItsText(@ForAll long bits) {
    double number = Double.longBitsToDouble(bits) + 0.0;
    Values reread =
        Values.parse(ColumnType.NUMBER, Collections.singletonList(Numbers.of(number).text(0)));
    assertThat(reread.numbers()).containsExactly(number);
  }

  @Property(seed = "2")
  void anyTimestampReadsBackFromItsText(
      @ForAll @LongRange(min = -1L << 55, max = 1L << 57) long micros) {
    String text = new Longs(ColumnType.TIMESTAMP, new long[] {micros}).text(0);
    assertThat(((Longs) Values.parse(ColumnType.TIMESTAMP, List.of(text))).longs())
        .containsExactly(micros);
  }

  @Property(seed = "3", tries = 100)
  void textsJoinWhateverTheirDictionaries(
      @ForAll @Size(max = 9) List<String> first, @ForAll @Size(max = 9) List<String> second) {
    Texts joined =
        (Texts)
            Values.concat(
                List.of(
                    Values.parse(ColumnType.TEXT, first), Values.parse(ColumnType.TEXT, second)));
    assertThat(IntStream.range(0, joined.size()).mapToObj(joined::text))
        .isEqualTo(Stream.concat(first.stream(), second.stream()).toList());
    assertThat(joined.dictionary()).doesNotHaveDuplicates();
  }

  @Test
  void aFewRowsOfALargeDictionaryAreCountedInTheirOwnOrder() {
    Texts all =
        Texts.of(IntStream.range(0, 1_000).mapToObj(code -> "t" + code).toArray(String[]::new));
    Census census = Census.of(all.take(new int[] {900, 7, -1, 7, 3}));
    assertThat(census.counts())
        .containsExactly(entry("t900", 1L), entry("t7", 2L), entry("t3", 1L));
    assertThat(census.commonest(2)).containsExactly(entry("t7", 2L), entry("t900", 1L));
  }

  @Property(seed = "4", tries = 200)
  void textsSortAsTheyCompare(
      @ForAll @Size(max = 80)
          List<@Chars({'\0', 'a', 'A', 'B', 'é', '\uFFEE'}) @StringLength(max = 20) String> ends,
      @ForAll boolean startAlike) {
    String[] texts =
        ends.stream()
            .map(end -> (startAlike ? "the same for long " : "") + end)
            .toArray(String[]::new);
    assertThat(IntStream.of(TextOrder.natural(texts)).mapToObj(index -> texts[index]))
        .isEqualTo(Stream.of(texts).sorted().toList());
    List<String> inAnyCase = Stream.of(texts).sorted(Keys.TEXT_ORDER).toList();
    assertThat(TextOrder.ranks(texts, Workers.SERIAL))
        .isEqualTo(Stream.of(texts).mapToInt(inAnyCase::indexOf).toArray());
  }

  @Test
  void indexesSortStablyWithGapsLast() {
    double[] numbers = {2, Double.NaN, -1, 2, Double.POSITIVE_INFINITY};
    assertThat(Ordering.rising(numbers)).containsExactly(2, 0, 3, 4, 1);
    assertThat(Ordering.falling(numbers)).containsExactly(4, 0, 3, 2, 1);
  }

  @Test
  void everydayNumbersHaveNoExponent() {
    assertThat(DoubleStream.of(5, -0.25, 0.0001, 12345678.5, 1e300).mapToObj(Spelling::of))
        .containsExactly("5", "-0.25", "0.0001", "12345678.5", "1.0E300");
  }

  @Test
  void quantilesInterpolateAndLeaveOutGaps() {
    Table table = Samples.table("x", Numbers.of(4, Double.NaN, 1, 2, 3));
    assertThat(table.quantile(new ColumnName("x"), 0.25)).isEqualTo(1.75);
  }

  @Test
  void cellsAsTextKeepTheirSpellingAndRepeatNoText() {
    SplittableRandom random = new SplittableRandom(1);
    Values numbers =
        Values.concat(
            List.of(
                Numbers.of(0.0, -0.0, Double.NaN),
                new Numbers(
                    random.ints(2_000, -500, 500).mapToDouble(whole -> whole / 4.0).toArray())));
    Values integers =
        Values.concat(
            List.of(Longs.of(Longs.MISSING), Longs.of(random.longs(2_000, -500, 500).toArray())));
    for (Values values : List.of(numbers, integers)) {
      Texts texts = Texts.from(values);
      assertThat(texts.dictionary()).doesNotHaveDuplicates();
      assertThat(IntStream.range(0, values.size()).mapToObj(texts::text))
          .isEqualTo(IntStream.range(0, values.size()).mapToObj(values::text).toList());
      assertThat(Batch.of(values.size(), Map.of("x", values, "y", texts)).missingCount("x"))
          .isEqualTo(texts.missingCount())
          .isEqualTo(1);
    }
  }
}
