package dev.opflow.evaluate.explain;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.settings.ColumnsOf;
import dev.opflow.api.settings.Help;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Bars;
import dev.opflow.api.view.RowForm;
import dev.opflow.api.view.Wording;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores one typed row, and shows its main reasons. */
@Describe(
    id = "what-if",
    title = "What if",
    category = Category.EVALUATE,
    icon = "adjustments-question",
    help =
        "Scores one row that you type in, and shows which of its values did most for the answer.")
public final class WhatIf implements Operator<WhatIf.Settings> {
  private static final String ROW = "row";
  private static final int MAX_BARS = 10;
  private static final int MAX_FIELDS = 200;

  /** The result view is a form that fills this in. */
  public record Settings(
      @Help("Values by column. A column that is left out takes its typical value")
          @ColumnsOf("model")
          Map<ColumnName, String> row) {}

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL);
  }

  @Override
  public void plan(Settings settings, Planning planning) {}

  @Override
  public void run(Settings settings, Context context) {
    Model model = context.input(Port.MODEL);
    Probe probe = new Probe(model, context.workers());
    Batch row = row(settings, probe, context);
    Schema schema =
        probe.schema().map(column -> withType(column, row.values(column.name()).type()));
    Table table = context.table(schema, List.of(row));
    context.output(Port.TABLE, model.score(table));
    model
        .unseenCategories(table)
        .forEach((column, counts) -> context.notice(model.unseenNotice(column, counts)));

    double[][] answers = probe.answer(row);
    List<String> classes = model.classes().names();
    String answer =
        classes.isEmpty() ? Wording.number(answers[0][0]) : classes.get(probe.decide(answers)[0]);
    List<RowForm.RowField> fields =
        probe.inputs().stream().map(input -> field(input, row)).toList();
    context.show(
        new RowForm(
            "What if",
            ROW,
            offered(fields, settings, context),
            model.signature().label().name(),
            answer));
    double[] effects = new Reasons(probe).effects(row)[0];
    context.show(reasons(fields, effects, model));
    if (!classes.isEmpty()) {
      double[] probabilities = Stream.of(answers).mapToDouble(ofClass -> ofClass[0]).toArray();
      context.show(
          LongestBars.of(MAX_BARS, "Probabilities", "Probability", classes, probabilities));
    }
    Map<String, Double> byColumn = new LinkedHashMap<>();
    fields.forEach(field -> byColumn.put(field.name(), effects[byColumn.size()]));
    context.report(new Report(classes.isEmpty() ? answers[0][0] : answer, byColumn));
  }

  /** The first fields, and any later one that has a stated value. */
  private static List<RowForm.RowField> offered(
      List<RowForm.RowField> fields, Settings settings, Feedback feedback) {
    List<RowForm.RowField> offered =
        IntStream.range(0, fields.size())
            .filter(
                place ->
                    place < MAX_FIELDS
                        || settings.row().containsKey(new ColumnName(fields.get(place).name())))
            .mapToObj(fields::get)
            .toList();
    if (offered.size() < fields.size()) {
      feedback.notice(
          "The form has %d of the %s. Give any other a value in the settings, and it joins them."
              .formatted(offered.size(), Wording.count(fields.size(), "column")));
    }
    return offered;
  }

  private static Bars reasons(List<RowForm.RowField> fields, double[] effects, Model model) {
    return LongestBars.of(
        MAX_BARS,
        "Main reasons",
        model.classes().count() == 0
            ? "Effect on the prediction"
            : "Effect on the probability of the answer",
        fields.stream().map(field -> field.name() + " = " + field.value()).toList(),
        effects);
  }

  private record Report(Object prediction, Map<String, Double> effects) {}

  private static Batch row(Settings settings, Probe probe, Feedback feedback) {
    Map<String, Values> cells = new LinkedHashMap<>();
    probe.inputs().forEach(input -> cells.put(input.name(), input.typical()));
    settings
        .row()
        .forEach(
            (column, text) ->
                cells.put(column.name(), cell(probe.input(ROW, column), text, feedback)));
    return Batch.of(1, cells);
  }

  /** A blank is an empty cell. A model that saw only whole numbers also takes fractions. */
  private static Values cell(Input input, String text, Feedback feedback) {
    ColumnType type = input.column().type();
    if (text.isBlank()) {
      return Values.parse(type, Collections.singletonList(null));
    }
    if (type == ColumnType.TEXT) {
      return Texts.of(text);
    }
    double number = parse(type.isNumeric() ? ColumnType.NUMBER : type, text.strip(), input);
    double span = input.numberAt(1) - input.numberAt(0);
    if (number < input.numberAt(0) - span / 2 || number > input.numberAt(1) + span / 2) {
      Values ends = input.at(0, 1);
      feedback.notice(
          "In training, \"%s\" went from about %s to %s. So far outside that, the answer is a guess."
              .formatted(input.name(), ends.text(0), ends.text(1)));
    }
    return number == Math.rint(number) ? input.cells(new double[] {number}) : Numbers.of(number);
  }

  private static double parse(ColumnType type, String text, Input input) {
    try {
      return Values.parse(type, List.of(text)).numbers()[0];
    } catch (ProblemException problem) {
      throw new ProblemException(
          ROW, "In the column \"%s\", %s".formatted(input.name(), problem.getMessage()));
    }
  }

  private static Column withType(Column column, ColumnType type) {
    return new Column(column.name(), type, column.role(), column.className(), column.origin());
  }

  private static RowForm.RowField field(Input input, Batch row) {
    return RowForm.RowField.of(input.name(), input, row.values(input.name()));
  }
}
