package dev.opflow.data.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Trial;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTest extends ReadingTest {
  private static final List<String> CLEAN = List.of("name,n,x", "Ann,1,0.5", "Bob,20,-1.25");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name;n;x\nAnn;1;0,5\nBob;20;-1,25\n",
        "name\tn\tx\nAnn\t1\t0.5\nBob\t20\t-1.25",
        "name|n|x\nAnn|1|0.5\nBob|20|-1.25\n",
        "name:n:x\nAnn:1:0.5\nBob:20:-1.25\n",
        "name n x\nAnn 1 0,5\nBob 20 -1,25\n",
        "  name   n     x \n  Ann    1   0.5\n\"Bob\"\t20 -1.25  \n",
        "name,n,x\rAnn,1,0.5\rBob,20,-1.25\r",
        "name,n,x\r\n\r\nAnn,1,0.5\n   \nBob,20,-1.25\r\n,,\n\n",
        "name , n, x\n Ann , 1, 0.5\n \"Bob\" ,\u00A020 , -1.25\n",
        "\"name\",\"n\",\"x\"\n\"Ann\",\"1\",\"0.5\"\n\"\",\"\",\"\"\n\"Bob\",\"20\",\"-1.25\"\n",
        "name,n,x,,\nAnn,1,0.5,,\nBob,20,-1.25,,\n",
        "name,n,x\nAnn,1,0.5,\nBob,20,-1.25,\n",
        "sep=;\nname;n;x\nAnn;1;0.5\nBob;20;-1.25\n",
        "Sales, by shop\nname;n;x\nAnn;1;0,5\nBob;20;-1,25\n",
        "Sales,,\n,,\nname,n,x\nAnn,1,0.5\nBob,20,-1.25\n",
        "# Exported: 2024-01-01\n# Source: shop\nname,n,x\nAnn,1,0.5\nBob,20,-1.25\n",
        "Station,12\nRows,2\n\nname,n,x\nAnn,1,0.5\nBob,20,-1.25\n",
        "name,n,x\nAnn,1,0.5\nBob,20,-1.25\nTotal,21,-0.75\n",
        "name;n;x\nAnn;1;0,5\nBob;20;-1,25\n\nSumme:;;-0,75\nMean;10,5;\nSource: us;;\n",
        "Who,Values,\nname,n,x\nAnn,1,0.5\nBob,20,-1.25\n",
        "name,n,x\n,kg,m/s\nAnn,1,0.5\nBob,20,-1.25\n",
        "name,n,x\n,-,-\nAnn,1,0.5\nBob,20,-1.25\n",
        "name,n,x\n,,$\nAnn,1,0.5\nBob,20,-1.25\n",
        "```csv\nname,n,x\nAnn,1,0.5\nBob,20,-1.25\n```\n",
        "name,n,x\nAnn,1,0.5\nBob,20,-1.25\n\nFigures are provisional\n",
        ",,,\n,name,n,x\n,Ann,1,0.5\n,Bob,20,-1.25\n"
      })
  void anOrdinaryFileGivesTheCleanTable(String content) {
    assertThat(lines(file("a.txt", content))).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, '', Zürich São Paulo ✅",
    "UTF-8, \uFEFF, 北京市朝阳区",
    "UTF-16LE, \uFEFF, 北京市朝阳区",
    "UTF-16BE, \uFEFF, Zürich",
    "GB18030, '', 北京市朝阳区和广东省深圳市",
    "windows-1252, '', Café à Zürich 5 €"
  })
  void theEncodingIsFound(String encoding, String mark, String text) {
    byte[] content = (mark + "v,n\n" + text + ",1\n").getBytes(Charset.forName(encoding));
    assertThat(typed(file("a.csv", content))).containsExactly("text", text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252"})
  void anAccentAfterMuchAsciiIsRight(String encoding) {
    String content = "v,n\n" + "Bern,1\n".repeat(100_000) + "Zürich,2\n";
    assertThat(typed(file("a.csv", content.getBytes(Charset.forName(encoding)))).getLast())
        .isEqualTo("Zürich");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u001B[31mZürich\u001B[0m", "\u001B(B北京", "\u000Eé\u000F"})
  void aTerminalsCodesStayAsTheyAreOnceUtf8IsStated(String text) {
    Trial trial = csv("v,n", text + ",1").setting("encoding", "UTF-8");
    assertThat(typed(trial)).containsExactly("text", text);
  }

  @Test
  void anEncodingThatShiftsByEscapesIsDetected() {
    Trial trial = file("a.csv", "v,n\n東京,1\n".getBytes(Charset.forName("ISO-2022-JP")));
    assertThat(typed(trial)).containsExactly("text", "東京");
  }

  @ParameterizedTest
  @ValueSource(strings = {"û", "abЬ", "ab审"})
  void utf8WithOneLetterIsNotReadAsAnotherAlphabet(String text) {
    Trial trial = csv("v,n", text + ",2");
    assertRefused(trial, "UTF-8", "Set the encoding");
    assertThat(typed(trial.setting("encoding", "UTF-8"))).containsExactly("text", text);
  }

  @Test
  void aGuessedEncodingIsNamed() {
    Trial trial = file("a.csv", "v,n\nZürich,1\n".getBytes(Charset.forName("windows-1252")));
    assertNotices(trial).contains("guessed to be windows-1252");
    assertNotices(trial.setting("encoding", "windows-1252")).isEmpty();
    assertNotices(csv("v,n", "Zürich,1")).isEmpty();
  }

  @Test
  void utf16WithoutAMarkIsReadOnceStated() {
    Trial trial = file("a.csv", "v,city\nJosé,Málaga\n".getBytes(Charset.forName("UTF-16LE")));
    assertRefused(trial, "NUL", "encoding");
    assertThat(typed(trial.setting("encoding", "UTF-16LE"))).containsExactly("text", "José");
  }

  @Test
  void aStatedEncodingIsUsedAndChecked() {
    Trial trial = file("a.csv", "v,n\nЁж,1\n".getBytes(Charset.forName("windows-1251")));
    assertThat(typed(trial.setting("encoding", "windows-1251"))).containsExactly("text", "Ёж");
    assertRefused(trial.setting("encoding", "UTF-8"), "line 2", "\"v\"", "encoding");
    assertRefused(trial.setting("encoding", "klingon"), "klingon");
  }

  @Test
  void quotesHoldSeparatorsBreaksAndQuotes() {
    assertThat(
            typed(
                csv(
                    "v,n",
                    "\"a,b\",1",
                    "\"c\r\nd\",2",
                    "\"e \"\"f\"\"\",3",
                    "5\" pipe,4",
                    "\"g\" h,5")))
        .containsExactly("text", "a,b", "c\r\nd", "e \"f\"", "5\" pipe", "\"g\" h");
    assertThat(typed(csv("v,n", "\"say \\\"a,b\\\" now\",1", "\"x\",2")))
        .containsExactly("text", "say \"a,b\" now", "x");
    assertThat(typed(csv("v,n", "\"C:\\\",1", "\"x\",2"))).containsExactly("text", "C:\\", "x");
  }

  @Test
  void oneColumnStaysOneColumn() {
    assertThat(typed(csv("v", "1,5", "2,25"))).containsExactly("number", "1.5", "2.25");
    assertThat(lines(csv("full name", "Ann Lee", "Bob Ray")))
        .containsExactly("full name", "Ann Lee", "Bob Ray");
    assertThat(typed(csv("v", "10:30", "11:45"))).containsExactly("text", "10:30", "11:45");
    assertThat(typed(csv("v", "well, yes", "no", "maybe")))
        .containsExactly("text", "well, yes", "no", "maybe");
  }

  @Test
  void aFileWithoutAHeaderKeepsItsFirstRow() {
    assertThat(lines(csv("1,x,n/k", "2,y,5", "3,z,6"))).hasSize(4);
    assertThat(lines(csv("# made by hand", "1 2", "3 4")))
        .containsExactly("column_1,column_2", "1,2", "3,4");
    assertThat(lines(csv("a,1,?", "b,2,3")))
        .containsExactly("column_1,column_2,column_3", "a,1,", "b,2,3");
    assertThat(lines(csv("p,x", "e,x", "p,b"))).hasSize(4);
    assertNotices(csv("a,1", "b,2")).contains("line 1", "column_1");
    assertThat(lines(csv("a,1", "b,2").setting("header", true))).containsExactly("a,1", "b,2");
  }

  @Test
  void yearsAndIndexesMayBeNames() {
    assertThat(lines(csv("land,1990,2000,2005", "FR,1.5,2,3")).getFirst())
        .isEqualTo("land,1990,2000,2005");
    assertThat(lines(csv("id,2019", "1,5", "2,7")).getFirst()).isEqualTo("id,2019");
    assertThat(lines(csv("land,2019,2020", "FR,1.5,7", "DE,2,9")).getFirst())
        .isEqualTo("land,2019,2020");
    assertThat(lines(csv("0,1,2", "1.5,7,3", "2,9.5,3")).getFirst()).isEqualTo("0,1,2");
    assertThat(lines(csv(",x", "0,1.5", "1,2"))).containsExactly("column_1,x", "0,1.5", "1,2");
  }

  @Test
  void sparseRowsAreData() {
    assertThat(lines(csv("name,age,a,b", "Ann,3,x,1", "Bob,4,y,2", "Cy Young,unknown,,")))
        .hasSize(4);
    assertThat(lines(csv("a,b,c,d", "x,y,z,w", "", "last,,,"))).hasSize(3);
    assertThat(lines(csv("a,b,n", "x,y,1", "*,,"))).hasSize(3);
    assertThat(lines(csv("a,b", "low,high", "1,2", "3,4"))).hasSize(4);
    assertThat(lines(csv("name,a,b,c", "Ann,,,", "Bob,1,2,3", "Cy,,,"))).hasSize(4);
    assertThat(lines(csv("name,a,b", "Ann,absent,absent", "Bob,1,2", "Cy,3,4"))).hasSize(4);
  }

  @Test
  void whatIsLeftOutIsSaidAndCanBeKept() {
    Trial trial = csv("Report,,", "a,b,c", "x,1,2", "y,3,4", "", "Source: us,,");
    assertNotices(trial).contains("line 2", "\"Report\"", "line 4", "\"Source: us\"");
    assertThat(lines(trial.settings("{firstLine: 1, lastLine: 6, header: false}"))).hasSize(6);
  }

  @Test
  void aRepeatedNameGetsAnUnusedOne() {
    Trial trial = csv("dose,dose,dose_1", "1,2,3");
    assertThat(lines(trial)).containsExactly("dose,dose_2,dose_1", "1,2,3");
    assertNotices(trial).contains("\"dose_2\"");
  }

  @Test
  void aBrokenRowIsNamedByItsLine() {
    assertRefused(csv("a,b", "\"x", "y\",2", "", "3,4,5"), "line 5", "Column 3", "\"5\"");
    assertRefused(csv("a,b,c", "x,1,", "y,2,z", "Lee, Ann,3,"), "line 4");
    assertRefused(csv("a,b", "1,2", "3,\"open", "5,6"), "line 3", "column 2", "never closed");
    assertRefused(
        file("a.csv", "a,b\r\n" + "1,2\r\n".repeat(200_000) + "1,2,3\r\n"), "line 200002");
    assertNotices(csv("a,b,c", "1,2,3", "4,5")).contains("2 of 3", "line 3");
  }

  @Test
  void whatIsNoTableIsRefused() {
    assertRefused(file("a.csv", ""), "is empty");
    assertRefused(file("a.csv", "\n \n"), "no table");
    assertRefused(file("a.xls", "<html><table>"), "web page");
    assertThat(lines(csv("a,b"))).containsExactly("a,b");
  }

  @Test
  void limitsAreEnforced() {
    assertRefused(csv("a,".repeat(16_400) + "a", "1"), "16384 columns");
    assertRefused(
        file("a.csv", "a,b\n1,\"" + "x".repeat(40 << 20)).setting("encoding", "UTF-8"),
        "line 2",
        "16 MB");
  }

  @Test
  void aGzippedFileIsUnpacked() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(String.join("\n", CLEAN).getBytes(UTF_8));
    }
    assertThat(lines(file("a.csv.gz", packed.toByteArray()))).isEqualTo(CLEAN);
    assertRefused(file("b.csv.gz", Arrays.copyOf(packed.toByteArray(), 25)), "incomplete");
  }

  @Test
  void likeFilesAreOneTable() {
    file("m1.csv", "a,b\n1,x\n");
    file("m2.csv", "b;a\ny;2,5\n");
    assertThat(lines(reader("m*.csv"))).containsExactly("a,b", "1,x", "2.5,y");
    assertRefused(reader("m*.csv").settings("{types: {a: 'integer'}}"), "line 2 of \"m2.csv\"");
    file("m3.csv", "a,c\n1,x\n");
    assertRefused(reader("m*.csv"), "m3.csv", "lacks \"b\"");
  }
}
