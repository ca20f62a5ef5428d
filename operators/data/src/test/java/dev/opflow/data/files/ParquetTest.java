package dev.opflow.data.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParquetTest extends ReadingTest {
  @Test
  void otherTypesBecomeOursAndLongIntegersStayExact() {
    Trial trial =
        parquet(
            "a.parquet",
            "1::UTINYINT a, 2.50::DECIMAL(5, 2) b, 9007199254740993::DECIMAL(38, 0) c, 18446744073709551615::UBIGINT d,"
                + " TIMESTAMPTZ '2024-01-01 01:00:00+01' e, [1] f");
    assertThat(lines(trial))
        .containsExactly(
            "a,b,c,d,e,f", "1,2.5,9007199254740993,18446744073709551615,2024-01-01T00:00:00,[1]");
  }

  @Test
  void eachColumnOfLongIntegersIsJudgedByItself() {
    Trial trial =
        parquet("a.parquet", "1::UBIGINT a, 18446744073709551615::UBIGINT b, NULL::UBIGINT c");
    assertThat(trial.run().table().schema().columns())
        .extracting(column -> column.type().toString())
        .containsExactly("integer", "text", "integer");
  }

  @Test
  void theLeastIntegerIsNotTakenForMissing() {
    assertThat(typed(parquet("a.parquet", "unnest([1, -9223372036854775808]::BIGINT[]) v")))
        .containsExactly("text", "1", "-9223372036854775808");
  }

  @Test
  void aNameThatDiffersOnlyInCaseIsRenamedAndSaid() throws IOException {
    parquet("a.parquet", "1 dose, 2 DOSF");
    String content = Files.readString(folder.resolve("a.parquet"), ISO_8859_1);
    Trial trial = file("b.parquet", content.replace("DOSF", "DOSE").getBytes(ISO_8859_1));
    assertThat(lines(trial)).containsExactly("dose,DOSE_1", "1,2");
    assertNotices(trial).contains("\"DOSE\"");
  }

  @Test
  void statedTypesAndMissingValuesApply() {
    Trial trial = parquet("a.parquet", "unnest(['25/07/2023', 'none']) v, -999 n");
    assertThat(lines(trial.settings("{types: {v: 'date'}, missing: ['none', '-999']}")))
        .containsExactly("v,n", "2023-07-25,", ",");
    assertRefused(trial.settings("{types: {v: 'date'}}"), "\"none\" in row 2");
  }

  @Test
  void likeFilesMatchByNameAndWiden() {
    parquet("m1.parquet", "1 a, 'x' b");
    parquet("m2.parquet", "'y' b, 2.5::DOUBLE a");
    assertThat(lines(reader("m*.parquet"))).containsExactly("a,b", "1,x", "2.5,y");
    parquet("m3.parquet", "1 a");
    assertRefused(reader("m*.parquet"), "m3.parquet", "lacks \"b\"");
  }

  @Test
  void theColumnsOfALargeFileStayInStep() {
    Trial trial =
        parquet(
            "a.parquet", "i, md5(i::TEXT) h, 'a rather long text ' || i t FROM range(150000) r(i)");
    assertThat(Tables.texts(trial.run().table(), "t"))
        .isEqualTo(
            IntStream.range(0, 150_000).mapToObj(row -> "a rather long text " + row).toList());
  }

  @Test
  void damageInLateRowsIsNotTakenForTheEnd() throws IOException {
    parquet("a.parquet", "hash(i)::TEXT t FROM range(400000) r(i)");
    byte[] content = Files.readAllBytes(folder.resolve("a.parquet"));
    Arrays.fill(content, content.length * 7 / 8, content.length - 10_000, (byte) -1);
    assertRefused(file("a.parquet", content), "a.parquet", "damaged");
  }

  @Test
  void aDamagedFileIsNamed() {
    assertRefused(file("a.parquet", "PAR1 and no more"), "a.parquet", "damaged");
  }
}
