package dev.opflow.onnx;

import static dev.opflow.onnx.OnnxRuntime.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.offset;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Task;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.onnx.Rows.Label;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepsTest {
  /** Answers with a column itself, or with the index of its text, so that no error can hide. */
  record Probe(ColumnName column, List<String> texts) implements OnnxPredictor {
    @Override
    public double[][] predict(Batch features) {
      return new double[][] {
        features.values(column) instanceof Texts cells
            ? IntStream.of(cells.lookUp(texts::indexOf)).asDoubleStream().toArray()
            : features.numbers(column)
      };
    }

    @Override
    public Tensor toOnnx(OnnxRows features) {
      return features.type(column) == ColumnType.TEXT
          ? features.indexAmong(column, texts, -2, -1).as(Element.DOUBLE)
          : features.cells(column);
    }
  }

  record Doubled(ColumnName column) implements Step {
    @Override
    public Batch apply(Batch rows) {
      return rows.map(column, number -> 2 * number);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "impute {indicators: true}",
        "impute {method: 'mode'}",
        "scale {method: 'robust'}",
        "clip {lower: 0.2, upper: 0.7}",
        "log-transform {}",
        "log-transform {method: 'signed'}",
        "bin {bins: 7}",
        "bin {method: 'edges', edges: [0, 2, 2.125], output: 'index'}",
        "log-transform {} > bin {bins: 30}",
        "quantile-transform {}",
        "log-transform {method: 'signed'} > quantile-transform {distribution: 'normal'}",
        "polynomial {degree: 3}",
        "encode {maxCategories: 3}",
        "encode {columns: ['size', 'count', 'member', 'day'], method: 'count'}",
        "encode {columns: ['count'], method: 'ordinal', order: ['10', '8', 'x', '6', '4', '2', '0']}",
        "encode-target {}",
        "pca {columns: ['size', 'colour', 'day'], keepColumns: true}",
        "k-means {addDistance: true}",
        "rename {names: {size: 'count', count: 'size'}} > scale {}",
        "date-parts {parts: ['year', 'quarter', 'month', 'week', 'day', 'weekday', 'day-of-year', 'weekend', 'hour', 'minute', 'second']}",
        "convert-type {columns: ['count', 'member'], type: 'text'}",
        "convert-type {columns: ['size'], type: 'integer', rounding: 'nearest', invalid: 'missing'}",
        "convert-type {columns: ['size'], type: 'integer', rounding: 'up', invalid: 'missing'}",
        "convert-type {columns: ['size'], type: 'integer', invalid: 'missing'}",
        "convert-type {columns: ['count'], type: 'boolean', invalid: 'missing'}",
        "convert-type {columns: ['seen'], type: 'date'} > convert-type {columns: ['day'], type: 'timestamp'}",
        "replace-values {columns: ['colour'], ignoreCase: true, replacements: [{find: 'RED', with: 'x'}, {find: '', with: 'red'}, {find: 'a.b'}, {find: 'g...n', with: 'y'}]}",
        "replace-values {columns: ['count', 'size'], replacements: [{find: '2', with: '0.5'}, {find: '', with: '2'}]}",
        """
        if-then {otherwiseColumn: 'colour', rules: [
          {conditions: [{column: 'size', test: 'between', value: '1', upTo: '2.5'},
                        {column: 'colour', test: 'not-contains', value: 'e'}], then: 'a'},
          {conditions: [{column: 'seen', value: '2024-02-29'},
                        {column: 'count', test: 'one-of', values: ['2', '3']}], match: 'any', thenColumn: 'count'},
          {conditions: [{column: 'colour', test: 'starts-with', value: 'R'}]},
          {conditions: [{column: 'day', test: 'less', value: '2022-06-01'},
                        {column: 'member', test: 'not-equals', value: 'true'}], then: 'b'}]}"""
      })
  void everyColumnComesOutAsInJava(String chain) {
    Table prepared = after(chain, Rows.training(3, Label.THREE_CLASSES));

    List<Column> made =
        prepared.schema().where(column -> column.origin() instanceof Origin.Derived).columns();
    assertThat(made).isNotEmpty();
    made.forEach(column -> assertSame(column, Rows.fresh(3)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size / count + 1e2",
        "-size * 2.5 - count",
        "ln(size) + sqrt(count) + log(count) + log2(size)",
        "size ^ 2 + pow(count, 0.5) + exp(-count) + sin(size) + cos(count)",
        "round(size) + round(size / 3, 2) + floor(size) + ceil(size) + abs(count)",
        "count * 0.1 IN (0.3, 0.7)",
        "coalesce(size / count, count, -1)",
        "sqrt(size) > 1",
        "size BETWEEN 1 AND count OR NOT member",
        "(size <= 2 AND count <> 4)::INTEGER",
        "greatest(size, count, 1) + least(size, count)",
        "nullif(count, 0)::DOUBLE + ifnull(size, 7)",
        "if(colour IS NULL, 1, size)",
        "colour NOT IN ('red', 'green') AND size IS NOT NULL",
        "CASE WHEN SIZE >= 3 THEN 'big' WHEN colour = 'Red' THEN colour WHEN member = true THEN NULL END",
        "CASE count WHEN 2 THEN 1.5 ELSE size END"
      })
  void aFormulaGivesWhatDuckDbGives(String expression) {
    Table rows = Rows.fresh(5);
    Table computed = trial("formula", "{}", rows).setting("expression", expression).run().table();

    assertSame(computed.schema().column("result"), rows);
  }

  @Test
  void everyDayOfFourCenturiesHasItsParts() {
    Values days = new Longs(ColumnType.DATE, LongStream.range(-100_000, 50_000).toArray());
    Table rows =
        Table.of(
            Schema.of(Column.of("day", ColumnType.DATE)),
            List.of(Batch.of(days.size(), Map.of("day", days))),
            Workers.SERIAL);

    after("date-parts {parts: ['year', 'month', 'day', 'week', 'day-of-year']}", rows)
        .schema()
        .columns()
        .forEach(column -> assertSame(column, rows));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          replace-values {columns: ['colour'], scope: 'piece', replacements: [{find: 'e'}]} | Replace values (replace-values) on "colour" is part of this model, and ONNX cannot replace pieces of text.
          convert-type {columns: ['size'], type: 'text'}                                    | (convert-type) on "size" is part of this model, and ONNX cannot write the type number as text.
          formula {expression: 'md5(colour)'}                                               | Formula (formula) on "colour" is part of this model, and ONNX cannot express "md5" in a formula.
          """)
  void aStepThatOnnxLacksIsRefusedByNameBeforeTraining(String chain, String message) {
    Table prepared = after(chain, Rows.training(1, Label.NUMBER));

    assertThatThrownBy(() -> check(Signature.of(Task.NUMBERS, prepared.schema())))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aStepThatDoesNotOptInMattersOnlyWhereTheModelUsesIt() {
    Schema schema =
        Rows.training(1, Label.NUMBER).schema().after(new Doubled(new ColumnName("size")));

    check(Signature.of(Task.NUMBERS, schema.where(column -> !column.name().equals("size"))));
    assertThatThrownBy(() -> check(Signature.of(Task.NUMBERS, schema)))
        .hasMessageStartingWith("A step on \"size\" is part of this model");
  }

  private static void check(Signature signature) {
    OnnxFile.check(signature, List.of());
  }

  /** Runs links such as {@code scale {method: 'robust'}}, which " > " joins. */
  static Table after(String chain, Table rows) {
    Table table = rows;
    for (String link : chain.split("(?<=\\}) > ", -1)) {
      int space = link.indexOf(' ');
      table = trial(link.substring(0, space), link.substring(space), table).run().table();
    }
    return table;
  }

  static void assertSame(Column column, Table rows) {
    Batch own = new Replay(rows.schema(), List.of(column)).apply(rows.whole());
    Probe probe =
        new Probe(
            column.reference(),
            own.values(column.name()) instanceof Texts texts
                ? List.of(texts.dictionary())
                : List.of());
    Model model =
        new Model(
            new Signature(Task.NUMBERS, Column.of("y", ColumnType.NUMBER), List.of(column)),
            new Classes(ColumnType.NUMBER, List.of()),
            probe);

    assertThat(OnnxRuntime.numbers(OnnxRuntime.run(model, rows).get("prediction"), 0))
        .as(column.name())
        .containsExactly(probe.predict(own)[0], offset(1e-9));
  }
}
