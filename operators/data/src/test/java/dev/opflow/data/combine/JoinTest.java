package dev.opflow.data.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.data.sql.Formula;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JoinTest implements OperatorContract {
  private static final Table ORDERS = Tables.of("id,city", "1,Rome", "2,Oslo", "3,", "4,Bern");
  private static final Table CITIES =
      Tables.of("city,land", "Oslo,NO", "Rome,IT", "Rome,US", ",XX", "Lima,PE");

  private static Trial join(String settings, Table left, Table right) {
    return Trial.of(new Join()).settings(settings).input(left).input("right", right);
  }

  private static Table formula(String column, String expression, Table table) {
    return Trial.of(new Formula())
        .setting("column", column)
        .setting("expression", expression)
        .input(table)
        .run()
        .table();
  }

  @Override
  public List<Trial> examples(Path folder) {
    return Stream.of("left", "full", "anti")
        .map(kind -> join("{on: 'city'}", ORDERS, CITIES).setting("kind", kind))
        .toList();
  }

  @Test
  void aFullJoinKeepsEveryRowAndItsKey() {
    assertThat(Tables.lines(join("{on: 'city', kind: 'full'}", ORDERS, CITIES).run().table()))
        .containsExactly(
            "id,city,land",
            "1,Rome,IT",
            "1,Rome,US",
            "2,Oslo,NO",
            "3,,",
            "4,Bern,",
            ",,XX",
            ",Lima,PE");
  }

  @Test
  void namesTheRowsThatAreLostOrRepeated() {
    assertThat(join("{on: 'city', kind: 'inner'}", ORDERS, CITIES).run().notices())
        .satisfiesExactly(
            lost ->
                assertThat(lost).contains("2 rows of the left", "\"city\" is missing", "left out"),
            repeated ->
                assertThat(repeated).contains("several matches for 1 row", "\"city\" is 'Rome'"),
            unused -> assertThat(unused).contains("2 rows of the right"));
  }

  @Test
  void integersMatchNumbersButNotText() {
    Table right = Tables.of("key,id", "2.0,b", "2.5,c");
    assertThat(
            Tables.lines(
                join("{on: 'id', rightOn: 'key', kind: 'right'}", ORDERS, right).run().table()))
        .containsExactly("id,city,id_1", "2,Oslo,b", "2.5,,c");
    assertThat(join("{on: 'id'}", ORDERS, right).plan().problems().getFirst())
        .hasMessageContaining("Convert one of them");
  }

  @Test
  void rowsOfDifferentPartsNeverMeet() {
    Table left = Tables.of("k,part:part", "a,train", "a,test");
    Table right = Tables.of("k,n,part:part", "a,1,train");
    assertThat(Tables.lines(join("{on: 'k'}", left, right).run().table()))
        .containsExactly("k,part,n", "a,train,1", "a,test,");
    assertThat(join("{on: 'k', kind: 'inner'}", Tables.of("k", "a"), right).run().table().isSplit())
        .isTrue();
    assertThatThrownBy(join("{on: 'k', kind: 'full'}", left, Tables.of("k", "b"))::run)
        .hasMessageContaining("in no part");
  }

  @Test
  void noColumnLeadsAModelToTheOtherTablesNamesake() {
    Table doubled = formula("twice", "2 * x", Tables.of("k,x", "1,5"));
    Table withoutX =
        doubled.withSchema(doubled.schema().where(column -> !column.name().equals("x")));
    Table other = Tables.of("k,x", "1,100");
    for (Trial trial :
        List.of(join("{on: 'k'}", withoutX, other), join("{on: 'k'}", other, withoutX))) {
      Outcome outcome = trial.run();
      Table raw = Tables.of("k,x,twice", "1,100,10");
      Batch replayed =
          new Replay(raw.schema(), outcome.table().schema().columns()).apply(raw.whole());
      assertThat(replayed.values("twice").numbers()).containsExactly(10);
      assertThat(replayed.values("x").numbers()).containsExactly(100);
      assertThat(outcome.notices()).anyMatch(notice -> notice.contains("will not repeat"));
    }
  }

  @Test
  void otherOriginsAreKept() {
    Table left = formula("next", "id + 1", ORDERS);
    Table right = formula("lower", "lower(land)", CITIES);
    assertThat(join("{on: 'city'}", left, right).run().table().schema().columns())
        .contains(left.schema().column("next"), right.schema().column("lower"));
  }

  @Test
  void aCopyOfTheLabelIsNoFeature() {
    Schema schema =
        join("{on: 'k'}", Tables.of("k,y:label", "1,0"), Tables.of("k,y", "1,0"))
            .run()
            .table()
            .schema();
    assertThat(schema.features()).extracting(Column::name).containsExactly("k");
  }

  @Test
  void anExplosionIsRefusedBeforeItIsMade() {
    Table same = Tables.of("k", "1\n".repeat(50_000));
    assertThatThrownBy(join("{on: 'k'}", same, same)::run)
        .hasMessageContainingAll("fit in memory", "repeat their keys");
  }

  @Property(tries = 60, seed = "1")
  void agreesWithNestedLoops(@ForAll long seed, @ForAll Join.Kind kind) {
    Table left = RandomTables.of(seed, 150);
    Table right = RandomTables.of(seed + 1, 150);
    List<String> keys = RandomTables.someColumns(seed);
    Table result =
        join("{}", left, right)
            .setting("on", keys)
            .setting("kind", kind.name().toLowerCase(Locale.ROOT))
            .run()
            .table();
    assertThat(
            RandomTables.rows(result, kind.addsColumns() ? List.of("id", "id_1") : List.of("id")))
        .isEqualTo(
            nestedLoops(RandomTables.rows(left, keys), RandomTables.rows(right, keys), kind));
  }

  private static List<List<String>> nestedLoops(
      List<List<String>> left, List<List<String>> right, Join.Kind kind) {
    List<List<String>> pairs = new ArrayList<>();
    Set<Integer> lone = new TreeSet<>(IntStream.range(0, right.size()).boxed().toList());
    for (int row = 0; row < left.size(); row++) {
      List<String> key = left.get(row);
      String id = "" + row;
      List<Integer> matches =
          IntStream.range(0, right.size())
              .filter(other -> !key.contains(null) && key.equals(right.get(other)))
              .boxed()
              .toList();
      matches.forEach(lone::remove);
      if (kind.addsColumns()) {
        matches.forEach(other -> pairs.add(List.of(id, "" + other)));
      }
      if (matches.isEmpty() ? kind.keepsLoneLeftRows() : kind == Join.Kind.SEMI) {
        pairs.add(kind.addsColumns() ? Arrays.asList(id, null) : List.of(id));
      }
    }
    if (kind.keepsLoneRightRows()) {
      lone.forEach(other -> pairs.add(Arrays.asList(null, "" + other)));
    }
    return pairs;
  }
}
