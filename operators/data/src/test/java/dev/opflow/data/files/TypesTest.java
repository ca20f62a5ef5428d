package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Trial;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypesTest extends ReadingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0 ~ 1 ~ -7                          | integer ~ 0 ~ 1 ~ -7
          9223372036854775807 ~ +5            | integer ~ 9223372036854775807 ~ 5
          9223372036854775808 ~ 1             | text ~ 9223372036854775808 ~ 1
          9007199254740993 ~ 0.5              | text ~ 9007199254740993 ~ 0.5
          00731 ~ 731                         | text ~ 00731 ~ 731
          +4917612345678 ~ 5                  | text ~ +4917612345678 ~ 5
          1.5E+02 ~ 5e-1 ~ .5 ~ 3.            | number ~ 150 ~ 0.5 ~ 0.5 ~ 3
          123E456 ~ 1                         | text ~ 123E456 ~ 1
          0.30000000000000004 ~ -inf          | number ~ 0.30000000000000004 ~ -Infinity
          1,234,567 ~ 12                      | integer ~ 1234567 ~ 12
          1,234.5 ~ 12,34,567                 | number ~ 1234.5 ~ 1234567
          1.234,5 ~ 1.000                     | number ~ 1234.5 ~ 1000
          1 234,5 ~ 1'000                     | number ~ 1234.5 ~ 1000
          −1.5 ~ １２．５ ~ (63.75) ~ 2.5-       | number ~ -1.5 ~ 12.5 ~ -63.75 ~ -2.5
          $1,200.50 ~ -$3                     | number ~ 1200.5 ~ -3
          $1 ~ €2                             | text ~ $1 ~ €2
          12.5% ~ 7%                          | number ~ 0.125 ~ 0.07
          (1) ~ (2)                           | text ~ (1) ~ (2)
          (35) ~ 12 ~ (1.25)                  | number ~ -35 ~ 12 ~ -1.25
          7- ~ 12 ~ 1.25-                     | number ~ -7 ~ 12 ~ -1.25
          12 ~ (1) ~ 40.5                     | text ~ 12 ~ (1) ~ 40.5
          12 ~ 12- ~ 14                       | text ~ 12 ~ 12- ~ 14
          5² ~ 3d                             | text ~ 5² ~ 3d
          1.5 ~ 2,5                           | text ~ 1.5 ~ 2,5
          Yes ~ No                            | text ~ Yes ~ No
          TRUE ~ false                        | boolean ~ true ~ false
          2024-02-29 ~ 2024/1/3 ~ 2024年1月5日  | date ~ 2024-02-29 ~ 2024-01-03 ~ 2024-01-05
          2023-02-29 ~ 2024-01-01             | text ~ 2023-02-29 ~ 2024-01-01
          04/07/2023 ~ 25/07/2023             | date ~ 2023-07-04 ~ 2023-07-25
          4/7/23 ~ 7/25/70                    | date ~ 2023-04-07 ~ 1970-07-25
          25/07/2023 ~ 07/25/2023             | text ~ 25/07/2023 ~ 07/25/2023
          04.07.2023 ~ 1.2.2023               | date ~ 2023-07-04 ~ 2023-02-01
          1.2.10 ~ 1.3.11                     | text ~ 1.2.10 ~ 1.3.11
          31 Jan 2024 ~ 1-Sep-24 ~ March 3rd, 2024 | date ~ 2024-01-31 ~ 2024-09-01 ~ 2024-03-03
          2024-01-01 ~ 2024-01-01 9:05        | timestamp ~ 2024-01-01T00:00:00 ~ 2024-01-01T09:05:00
          1/31/2024 12:30 AM                  | timestamp ~ 2024-01-31T00:30:00
          2024-01-01T00:30:00.25+01:00        | timestamp ~ 2023-12-31T23:30:00.25
          Tue, 02 Jan 2024 10:00:00 GMT       | timestamp ~ 2024-01-02T10:00:00
          """)
  void aColumnTakesTheTypeThatFitsAllItsCells(String cells, String expected) {
    assertThat(typed(column(cells.split(" ~ ")))).containsExactly(expected.split(" ~ "));
  }

  @ParameterizedTest
  @CsvSource({"2.75, number, 1", "n/k, text, 1", "007, text, 1", "'2,5', number, 1"})
  void aLateCellDecidesTheTypeOfAllRows(String last, String type, String first) {
    List<String> cells = typed(file("a.csv", "v;w\n" + "1;a\n".repeat(400_000) + last + ";a\n"));
    assertThat(cells).hasSize(400_002).startsWith(type, first).endsWith(last.replace(',', '.'));
  }

  @Test
  void aLateCellDecidesTheDateOrder() {
    Trial trial = file("a.csv", "v,w\n" + "04/07/2023,a\n".repeat(200_000) + "07/25/2023,a\n");
    assertThat(typed(trial)).startsWith("date", "2023-04-07");
  }

  @Test
  void markersAreMissingAmongValuesAndWordsAmongWords() {
    Trial numbers = column("1", "NA", "n/a", "NaN", "null", "?", "#DIV/0!", " ");
    assertThat(typed(numbers))
        .containsExactly("integer", "1", null, null, null, null, null, null, null);
    assertNotices(numbers).contains("#DIV/0!", "missing");
    Trial words = column("EU", "NA", "");
    assertThat(typed(words)).containsExactly("text", "EU", "NA", null);
    assertThat(typed(accept(words))).containsExactly("text", "EU", null, null);
  }

  @Test
  void aStrayWordIsNamedAndCanBeMadeMissing() {
    Trial trial = column("1", "2", "n/k", "4");
    assertNotices(trial).contains("mostly numbers", "\"n/k\" in line 4");
    assertThat(typed(accept(trial))).containsExactly("integer", "1", "2", null, "4");
    assertRefused(
        trial.settings("{types: {v: 'number'}}"), "\"v\"", "\"n/k\" in line 4", "missing values");
  }

  @Test
  void twoDateOrdersInAColumnAreBothNamed() {
    assertNotices(column("25/07/2023", "07/25/2023")).contains("line 2", "line 3", "date order");
  }

  @Test
  void anAmbiguousColumnIsRefusedUnlessSomethingSettlesIt() {
    Trial dates = column("04/07/2023", "05/07/2023");
    assertRefused(dates, "\"04/07/2023\" in line 2", "date order");
    assertThat(typed(dates.setting("dateOrder", "month-first")))
        .containsExactly("date", "2023-04-07", "2023-05-07");
    assertThat(typed(csv("v,w", "04/07/2023,25/07/2023"))).containsExactly("date", "2023-07-04");
    assertRefused(csv("v;w", "1.234;a"), "\"1.234\" in line 2", "decimal mark");
    assertThat(typed(csv("v;w", "1.234;a").setting("decimal", "comma")))
        .containsExactly("integer", "1234");
    assertThat(typed(csv("v;w", "1.234;0,5"))).containsExactly("integer", "1234");
    assertThat(typed(csv("v;w", "1.234;0.5"))).containsExactly("number", "1.234");
    assertThat(typed(csv("v,w", "1.234,a"))).containsExactly("number", "1.234");
  }

  @Test
  void aStatedTypeTakesLooserSpellings() {
    assertThat(typed(column("007", "3.0").settings("{types: {v: 'integer'}}")))
        .containsExactly("integer", "7", "3");
    assertThat(typed(column("1.50", "NA").settings("{types: {v: 'text'}}")))
        .containsExactly("text", "1.50", "NA");
    assertThat(typed(column("Yes", "0").settings("{types: {v: 'boolean'}}")))
        .containsExactly("boolean", "true", "false");
    assertThat(typed(column("45111", "20230705").settings("{types: {v: 'date'}}")))
        .containsExactly("date", "2023-07-04", "2023-07-05");
    assertRefused(column("1.234").settings("{types: {v: 'integer'}}"), "\"1.234\"");
    assertRefused(column("1").settings("{types: {vv: 'text'}}"), "no column \"vv\"");
  }

  @Test
  void invisibleDifferencesAreRemovedAndSaid() {
    assertThat(typed(column("é\0", "\u001B[32mé"))).containsExactly("text", "é", "\u001B[32mé");
    Trial trial = column(" Zu\u0308rich ", "Zürich", "New\u00A0York");
    assertThat(typed(trial)).containsExactly("text", "Zürich", "Zürich", "New York");
    assertThat(typed(accept(trial)).get(1)).isEqualTo(" Zu\u0308rich ");
  }

  @Test
  void dayNumbersInAColumnOfDatesAreOffered() {
    assertThat(lines(accept(csv("when,n", "45111.75,1")))).contains("2023-07-04T18:00:00,1");
    assertThat(lines(accept(csv("joined,n", "45111,1")))).contains("2023-07-04,1");
    assertThat(lines(accept(csv("date,n", "45111,1", "45132,2")))).contains("2023-07-04,1");
  }

  /** The trial with the first suggestion of its run taken up. */
  private static Trial accept(Trial trial) {
    Map.Entry<String, Object> change =
        trial.run().given().notices().stream()
            .flatMap(notice -> notice.suggestion().stream())
            .flatMap(suggestion -> suggestion.settings().entrySet().stream())
            .findFirst()
            .orElseThrow();
    return trial.setting(change.getKey(), change.getValue());
  }
}
