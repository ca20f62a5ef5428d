package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Trial;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends ReadingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'a': 1, 'b': 'x'}, {'b': 'y', 'a': 2.5}]",
        "\uFEFF// rows\n[{'a': '1', 'b': ' x '}, {'a': 25E-1, 'b': 'y'},]",
        "{'a': 1, 'b': 'x'}\r\n\r\n{'a': 2.5, 'b': 'y'}\r\n",
        "{'n': {'tags': [{}], 'rows': [{'a': 1, 'b': 'x'}, {'a': 2.5, 'b': 'y'}]}, 'page': 1}",
        "{'a': [1, 2.5], 'b': ['x', 'y']}",
        "{'a': {'0': 1, '1': 2.5}, 'b': {'0': 'x', '1': 'y'}}",
        "{'columns': ['a', 'b'], 'index': [0, 1], 'data': [[1, 'x'], [2.5, 'y']]}"
      })
  void anOrdinaryFileGivesTheCleanTable(String content) {
    assertThat(lines(json(content))).containsExactly("a,b", "1,x", "2.5,y");
  }

  @Test
  void nestedKeysBecomeColumnsAndListsStayJson() {
    assertThat(
            lines(json("[{'p': {'x': 1}, 'tags': [1.10, 'a']}, {'p': null, 'q': NaN}, {'q': 2}]")))
        .containsExactly("p.x,tags,q", "1,[1.10,\"a\"],", ",,", ",,2");
  }

  @Test
  void aDataFrameOfManyRowsKeepsItsCellsTogether() {
    List<String> numbers = IntStream.range(0, 5_000).mapToObj(Integer::toString).toList();
    String content =
        "{'a': %s, 'b': %s}".formatted(numbers, numbers.stream().map(n -> "'t" + n + "'").toList());
    assertThat(lines(json(content)).stream().skip(1))
        .isEqualTo(numbers.stream().map(n -> n + ",t" + n).toList());
  }

  @Test
  void aDataFrameLosesNoCell() {
    assertRefused(json("{'columns': ['a', 'a'], 'data': [[1, 2]]}"), "\"a\" twice");
    assertRefused(json("{'a': [1], 'a': [2]}"), "\"a\" twice");
    assertRefused(json("{'columns': ['a'], 'data': [[1], [2, 3]]}"), "[2,3]");
    assertRefused(json("{'a': {'0': 1, '1': 2}, 'b': {'1': 3, '0': 4}}"), "rows of \"b\"");
    assertThat(lines(json("{'a': [1, 2], 'b': 3}"))).containsExactly("a,b", "[1,2],3");
  }

  @Test
  void aLateKeyIsAColumn() {
    Trial trial = json("{'a': 1}\n".repeat(400_000) + "{'a': 2, 'v': true}");
    assertThat(trial.plan().outputs().get("table").columns().orElseThrow().isPending("v")).isTrue();
    assertThat(typed(trial)).startsWith("boolean", null).endsWith("true");
  }

  @Test
  void aJsonNumberNeverHasThousands() {
    assertThat(typed(json("[{'v': 1.234, 'w': '0,5'}]"))).containsExactly("number", "1.234");
  }

  @Test
  void brokenJsonIsNamedByLineAndColumn() {
    assertRefused(json("[{'a': 1},\n {'a': oops}]"), "line 2", "oops");
    assertRefused(json("[{'a': 1},\n {'a':"), "cut off");
    assertRefused(json("[{'a': 1, 'a': 2}]"), "\"a\" twice");
    assertRefused(json("[1, 2]"), "line 1, column 2");
    assertRefused(json("[]"), "no table");
    assertRefused(json("{'a': [{'b': 1}]}").setting("records", "c"), "no list under \"c\"");
  }

  private Trial json(String content) {
    return file("a.json", content.replace('\'', '"'));
  }
}
