package dev.opflow.prepare.categories;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.ProblemException;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Room;
import dev.opflow.prepare.fitting.Selection;
import dev.opflow.prepare.fitting.Vocabulary;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Turns categories into numbers, without looking at the label. */
@Describe(
    id = "encode",
    title = "Encode categories",
    category = Category.PREPARE,
    icon = "category-2",
    help =
        "Turns categories into numbers: a column for each, their place in an order, or how often they occur.")
public final class Encode implements Preprocessor<Encode.Settings> {
  /** Which numbers stand for a category. */
  public enum Method {
    @Label("One-hot (a 0/1 column for each)")
    ONE_HOT,
    @Label("Ordinal (place in an order)")
    ORDINAL,
    @Label("Count (training rows with it)")
    COUNT
  }

  /** What to encode, and how. */
  public record Settings(
      @Help("Which numbers stand for a category") @Default("one-hot") Method method,
      @Help("Leave empty for all text features") List<ColumnName> columns,
      @Help("The commonest categories get a column each, and the others share one")
          @Default("50")
          @Range(min = 1, max = Room.MAX_NEW_COLUMNS)
          @ShownWhen(setting = "method", is = "one-hot")
          int maxCategories,
      @Help("The categories from lowest to highest; by default, they are sorted")
          @ShownWhen(setting = "method", is = "ordinal")
          List<String> order) {
    public Settings {
      Set<String> seen = new HashSet<>();
      for (String category : order) {
        if (!seen.add(category)) {
          throw new ProblemException(
              "order",
              "The order has \"%s\" twice. Give each category one place.".formatted(category));
        }
      }
    }
  }

  /**
   * Replaces a column by columns of 0 and 1.
   *
   * @param outputOfCode the column that is 1 for each code of the vocabulary, or -1 for none
   */
  record OneHot(ColumnName column, Vocabulary vocabulary, int[] outputOfCode, List<String> outputs)
      implements OnnxStep {
    @Override
    public boolean readsCategories() {
      return true;
    }

    @Override
    public Batch apply(Batch rows) {
      int[] codes = vocabulary.encode(rows.values(column));
      long[][] flags = new long[outputs.size()][codes.length];
      for (int row = 0; row < codes.length; row++) {
        int output = outputOfCode[codes[row]];
        if (output >= 0) {
          flags[output][row] = 1;
        }
      }
      Map<String, Values> columns = new LinkedHashMap<>();
      outputs.forEach(name -> columns.put(name, Longs.of(flags[columns.size()])));
      return Batch.of(codes.length, columns);
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      Tensor own =
          Tensor.indexes(IntStream.of(outputOfCode).asLongStream().toArray())
              .at(vocabulary.encode(column, rows));
      Map<String, Tensor> columns = new HashMap<>();
      outputs.forEach(
          name -> columns.put(name, own.test("Equal", columns.size()).as(Element.DOUBLE)));
      return columns;
    }
  }

  /** Replaces each cell by the integer for its code in the vocabulary. */
  record Integers(ColumnName column, Vocabulary vocabulary, long[] ofCode) implements OnnxStep {
    @Override
    public boolean readsCategories() {
      return true;
    }

    @Override
    public Batch apply(Batch rows) {
      return rows.with(
          column.name(), Longs.of(ofCode).take(vocabulary.encode(rows.values(column))));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return Map.of(column.name(), Tensor.of(Longs.of(ofCode)).at(vocabulary.encode(column, rows)));
    }
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    if (settings.method() == Method.ONE_HOT || settings.columns().isEmpty()) {
      Schema schema = planning.input(Port.TABLE);
      planning.output(
          Port.TABLE,
          Selection.undecided(schema, Categories.candidates(schema, settings.columns())));
    } else {
      Preprocessor.super.plan(settings, planning);
    }
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Categories> columns = Categories.of(training, settings.columns(), fitting);
    Findings findings = new Findings("Encoding", "Column", "Category", "Training rows", "Becomes");
    List<? extends Step> steps =
        switch (settings.method()) {
          case ONE_HOT ->
              OneHotColumns.fit(
                  columns, settings.maxCategories(), Room.rowsHere(training), findings, fitting);
          case ORDINAL ->
              columns.stream().map(one -> ordinal(one, settings.order(), findings)).toList();
          case COUNT -> columns.stream().map(one -> count(one, findings)).toList();
        };
    findings.show(fitting);
    return Step.all(steps);
  }

  /** An unseen value has no place in the order, and becomes missing. */
  private static Integers ordinal(Categories categories, List<String> stated, Findings findings) {
    Vocabulary vocabulary =
        stated.isEmpty() ? Vocabulary.of(categories.sorted()) : placing(categories, stated);
    LongStream places = LongStream.range(0, vocabulary.codes().size());
    return integers(categories, vocabulary, places, Longs.MISSING, findings);
  }

  private static Vocabulary placing(Categories categories, List<String> order) {
    Vocabulary vocabulary = Vocabulary.of(order);
    List<String> unplaced =
        categories.counts().keySet().stream()
            .filter(value -> !vocabulary.codes().containsKey(value))
            .toList();
    if (!unplaced.isEmpty()) {
      throw new ProblemException(
          "order",
          "The column \"%s\" also holds %s. Add that to the order, or choose other columns."
              .formatted(categories.reference(), Wording.some(unplaced)));
    }
    return vocabulary;
  }

  private static Integers count(Categories categories, Findings findings) {
    Map<String, Long> counts = categories.counts();
    return integers(
        categories,
        Vocabulary.of(counts.keySet()),
        counts.values().stream().mapToLong(Long::longValue),
        0,
        findings);
  }

  private static Integers integers(
      Categories categories,
      Vocabulary vocabulary,
      LongStream ofCategory,
      long unseen,
      Findings findings) {
    long[] ofCode = LongStream.concat(ofCategory, LongStream.of(unseen, Longs.MISSING)).toArray();
    findings.addEach(
        vocabulary.codes().keySet(),
        value ->
            List.of(
                categories.reference(),
                Wording.brief(value),
                categories.count(value),
                ofCode[vocabulary.codeOf(value)]));
    return new Integers(categories.reference(), vocabulary, ofCode);
  }
}
