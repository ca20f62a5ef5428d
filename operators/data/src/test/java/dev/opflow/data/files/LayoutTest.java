package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest extends ReadingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop,Q1,Q1,Q2,Q2     | shop,min,max,min,max | shop,Q1 min,Q1 max,Q2 min,Q2 max
          ,Q1,,Q2,             | shop,min,max,min,max | shop,Q1 min,Q1 max,Q2 min,Q2 max
          shop,Q1,,Q2,         | ,min,max,min,max     | shop,Q1 min,Q1 max,Q2 min,Q2 max
          ,2023,2023,2024,2024 | shop,min,max,min,max | shop,2023 min,2023 max,2024 min,2024 max
          Who,Out,Out,In,In    | shop,a,b,c,d         | shop,a,b,c,d
          shop,q1,q2,q3,q4     | Shop,Age,Pay,Rent,Tax | shop,q1,q2,q3,q4
          """)
  void aHeaderOfTwoRowsNamesEachColumn(String upper, String lower, String names) {
    assertThat(lines(csv(upper, lower, "a,1,7,3,4", "b,5,2,9,8")))
        .containsExactly(names, "a,1,7,3,4", "b,5,2,9,8");
  }

  @Test
  void theRowsOfNamesCanBeStated() {
    assertThat(
            lines(csv("a,,b", "x,y,", "p,q,r", "1,2,3").settings("{firstLine: 1, headerRows: 3}")))
        .containsExactly("a x p,a y q,b r", "1,2,3");
    assertThat(lines(csv("a,a,b,b", "x,y,x,y", "1,7,3,4", "5,2,9,8").setting("headerRows", 1)))
        .hasSize(4);
  }

  @Test
  void aRowThatMayBeNamesOrDataIsKeptAndNamed() {
    Trial trial = csv("name,a,b", "Ann,absent,ill", "Bob,1,2", "Cy,3,4");
    assertThat(lines(trial)).hasSize(4);
    assertNotices(trial).contains("line 2", "may belong to the header");
  }

  @Test
  void aTotalIsLeftOutAndSaid() {
    Trial trial = csv("id,n", "1,5", "2,7", "3,1", "Total,99");
    assertThat(lines(trial)).containsExactly("id,n", "1,5", "2,7", "3,1");
    assertNotices(trial).contains("line 4", "\"Total 99\"");
    assertThat(lines(trial.setting("lastLine", 5))).endsWith("Total,99");
    assertThat(lines(file("b.csv", "shop,n\n" + "a,2\n".repeat(100_000) + "合计,200000\n")))
        .hasSize(100_001);
  }

  @Test
  void aFirmOrACategoryCalledTotalIsData() {
    Trial firm = csv("firm,sales", "Shell,380", "BP,240", "Total,310");
    assertThat(lines(firm)).endsWith("Total,310");
    assertNotices(firm).contains("line 4", "read as data");
    assertThat(lines(csv("sex,n", "f,0", "Total,0", "f,1", "m,2", "Total,3"))).hasSize(6);
    assertThat(lines(file("b.csv", "firm,n\n" + "a,2\n".repeat(500) + "Total,9\n"))).hasSize(502);
  }
}
