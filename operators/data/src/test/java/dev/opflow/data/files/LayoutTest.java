package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
          shop,Q1,,,           | ,a,b,c,d             | shop,Q1 a,Q1 b,Q1 c,Q1 d
          """)
  void aHeaderOfTwoRowsNamesEachColumn(String upper, String lower, String names) {
    assertThat(lines(csv(upper, lower, "a,1,7,3,4", "b,5,2,9,8")))
        .containsExactly(names, "a,1,7,3,4", "b,5,2,9,8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Acme,Sales,Draft,",
        "Acme,Sales,,2024-01-31",
        "Acme,,,Draft",
        "Made,by,,Acme\nfor,,,us"
      })
  void detailsAboveAHeaderAreNotTakenForNamesWithGaps(String details) {
    assertThat(lines(csv(details, "shop,a,b,c", "x,1,7,3", "y,5,2,9"))).startsWith("shop,a,b,c");
  }

  @Test
  void aTitleWithAWordAtItsRightIsNoHeader() {
    assertThat(lines(csv("Sales report,,March", "name,price,n", "Bob,1.5,7", "Di,5,2")))
        .containsExactly("name,price,n", "Bob,1.5,7", "Di,5,2");
  }

  @Test
  void theRowsOfNamesCanBeStated() {
    assertThat(
            lines(csv("a,,b", "x,y,", "p,q,r", "1,2,3").settings("{firstLine: 1, headerRows: 3}")))
        .containsExactly("a x p,a y q,b r", "1,2,3");
    assertThat(lines(csv("a,a,b,b", "x,y,x,y", "1,7,3,4", "5,2,9,8").setting("headerRows", 1)))
        .hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,a,b,c,d  | Ann,absent,ill,excused,late | Cy,3,4,8,1
          site,Pb,Cd,Hg,As | blank,<0.1,<0.05,<0.01,<1 | Cy,3,4,8,1
          name,a,a,b,c  | Ann,absent,ill,absent,ill   | Cy,3,4,8,1
          name,a,a,b,c  | Ann,absent,ill,excused,late | Cy,3,4,8,1
          ,a,b,c,d      | Ann,absent,ill,absent,ill   | Cy,3,4,8,1
          name,a,a,b,b  | Ann,absent,ill,absent,ill   | Cy,absent,4,8,1
          ,a,b,c,d      | Ann,absent,ill,excused,late | Cy,3,4,8,1
          name,a,,c,d   | Ann,absent,ill,excused,late | Cy,3,4,8,1
          """)
  void aRowThatMayBeNamesOrDataIsKeptAndNamed(String header, String first, String last) {
    Trial trial = csv(header, first, "Bob,1,7,3,4", "Di,5,2,9,8", last);
    assertThat(lines(trial)).hasSize(5).element(1).isEqualTo(first);
    assertNotices(trial).contains("line 2", "may belong to the header");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          firm,sales,staff ~ Shell,100,5 ~ BP,200,9 ~ Total,300,7          | 3
          firm,land,sales ~ Shell,UK,100 ~ Eni,Italy,200 ~ Total,France,300 | 3
          firm,sales ~ Shell,1000 ~ BP,2000 ~ Total,3010                   | 3
          grade,n ~ Good,10 ~ Poor,30 ~ Average,20                         | 3
          figure,age ~ min,1 ~ max,9 ~ mean,5                              | 3
          mark,name,n ~ 5,Ann,1 ~ 3,Bob,7 ~ Average,Cy,2                   | 3
          grade,n ~ Good,10 ~ Poor,30 ~ Average,20 ~ Total,60              | 3
          shop,n ~ a,10 ~ b,30 ~ Total,40 ~ Average,20                     | 2
          shop,n,share ~ a,1,33.3% ~ b,1,33.3% ~ c,1,33.3% ~ Total,3,100%  | 3
          shop,n,loss ~ a,1,0 ~ b,2,0 ~ Total,3,0                          | 2
          shop,n,rate ~ a,1,2 ~ b,2,2 ~ c,3,2 ~ d,4,2 ~ e,5,2 ~ f,6,2 ~ g,7,2 ~ h,8,3 ~ Total,36,2.2 | 8
          shop,n ~ a,1 ~ b,2 ~ c,3 ~ d,4 ~ e,5 ~ f,6 ~ g,7 ~ h,9 ~ Average,4.63 | 8
          """)
  void aLastRowIsLeftOutOnlyIfItsFiguresProveIt(String content, int rows) {
    assertThat(csv(content.split(" ~ ")).run().table().rowCount()).isEqualTo(rows);
  }

  @Test
  void aLongTableIsAddedUpWhole() {
    String firms = "firm,n\n" + "a,-1\nb,3\n".repeat(200_000);
    assertThat(file("a.csv", firms + "Total,400000").run().table().rowCount()).isEqualTo(400_000);
    assertThat(file("b.csv", firms + "Total,9000").run().table().rowCount()).isEqualTo(400_001);
    assertThat(lines(file("c.csv", "firm,n\n" + "a,2\n".repeat(500) + "Total,900\n"))).hasSize(502);
  }

  @Test
  void aTotalIsLeftOutAndSaid() {
    Trial trial = csv("id,n", "1,5", "2,7", "3,1", "Total,99");
    assertThat(lines(trial)).containsExactly("id,n", "1,5", "2,7", "3,1");
    assertNotices(trial).contains("line 4", "\"Total 99\"");
    assertThat(lines(trial.setting("lastLine", 5))).endsWith("Total,99");
  }

  @Test
  void aFirmOrACategoryCalledTotalIsData() {
    Trial firm = csv("firm,sales", "Shell,380", "BP,240", "Total,310");
    assertThat(lines(firm)).endsWith("Total,310");
    assertNotices(firm).contains("line 4", "read as data");
    assertThat(lines(csv("sex,n", "f,0", "Total,0", "f,1", "m,2", "Total,3"))).hasSize(6);
  }
}
