package dev.opflow.classic.trees;

import dev.opflow.api.Feedback;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Units;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.encoding.Standardised;
import dev.opflow.learning.encoding.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads a tree aloud: one rule for each leaf, with one condition for each column on its way. */
final class Rules {
  private static final int MAX_RULES = 200;
  private static final int MAX_NAMED_CATEGORIES = 12;

  private final Sample sample;
  private final DecisionTree.Grown tree;
  private final Units units;

  /**
   * A leaf.
   *
   * @param share of the predicted class among its rows; NaN for a number
   */
  record Rule(List<String> conditions, String prediction, double share, int rows) {}

  /** The positions above the low end, up to the high one. */
  private record Span(double low, double high, boolean takesGaps) {
    static final Span ALL = new Span(Double.NEGATIVE_INFINITY, Bins.ABOVE_ALL, true);

    boolean holds(double position) {
      return Double.isNaN(position) ? takesGaps : position > low && position <= high;
    }
  }

  Rules(Sample sample, DecisionTree.Grown tree) {
    this.sample = sample;
    this.tree = tree;
    units = new Units(sample.signature().features());
  }

  /** Shows the leaves with the most rows, and gives them. */
  List<Rule> show(Feedback feedback) {
    List<Node> leaves =
        tree.root().withDescendants().stream()
            .filter(node -> node.fork == null)
            .sorted(Comparator.comparingInt(Node::rowCount).reversed())
            .toList();
    List<Rule> rules = leaves.stream().limit(MAX_RULES).map(this::ruleOf).toList();
    Findings grid =
        sample.hasClasses()
            ? new Findings("Rules", "If", "Then", "Rows", "Right (%)")
            : new Findings("Rules", "If", "Then", "Rows");
    for (Rule rule : rules) {
      String conditions = String.join(" & ", rule.conditions());
      addRow(grid, conditions, rule.prediction(), rule.rows(), Math.round(100 * rule.share()));
    }
    if (leaves.size() > rules.size()) {
      int rows = leaves.stream().skip(MAX_RULES).mapToInt(Node::rowCount).sum();
      addRow(grid, "… +" + (leaves.size() - rules.size()), "", rows, "");
    }
    grid.show(feedback);
    return rules;
  }

  private void addRow(Findings grid, Object... cells) {
    grid.add(sample.hasClasses() ? cells : Arrays.copyOf(cells, cells.length - 1));
  }

  private Rule ruleOf(Node leaf) {
    List<String> conditions = new ArrayList<>();
    spansTo(leaf).forEach((column, span) -> conditions.add(condition(column, span)));
    if (sample.target() instanceof Target.OfNumbers numbers) {
      String prediction = Wording.number(numbers.decode(leaf.values[0]));
      return new Rule(conditions, prediction, Double.NaN, leaf.rowCount());
    }
    int best = leaf.likeliest();
    String prediction = sample.classes().names().get(leaf.outputs[best]);
    return new Rule(conditions, prediction, leaf.values[best], leaf.rowCount());
  }

  private Map<Integer, Span> spansTo(Node leaf) {
    Map<Integer, Span> spans = new LinkedHashMap<>();
    Node.Fork fork = tree.root().fork;
    while (fork != null) {
      Split split = fork.split();
      boolean goesRight = leaf.start >= fork.right().start;
      double threshold = split.threshold(tree.columns());
      Span old = spans.getOrDefault(split.column(), Span.ALL);
      boolean takesGaps = old.takesGaps() && split.gapsGoRight() == goesRight;
      spans.put(
          split.column(),
          goesRight
              ? new Span(Math.max(old.low(), threshold), old.high(), takesGaps)
              : new Span(old.low(), Math.min(old.high(), threshold), takesGaps));
      fork = (goesRight ? fork.right() : fork.left()).fork;
    }
    return spans;
  }

  private String condition(int column, Span span) {
    return switch (tree.axes().encoding().columns().get(column)) {
      case OneHot text -> categories(text, tree.axes().places()[column], span);
      case Standardised number -> range(number.column(), span, number.flagsGaps());
      default -> throw new IllegalStateException("trees take standard encodings only");
    };
  }

  private static String categories(OneHot text, double[] places, Span span) {
    List<String> names =
        IntStream.range(0, text.width())
            .filter(input -> span.holds(input < places.length ? places[input] : Double.NaN))
            .mapToObj(input -> Units.category(text, input))
            .toList();
    String named = String.join(" | ", names.stream().limit(MAX_NAMED_CATEGORIES).toList());
    return "%s = %s%s"
        .formatted(
            text.column(),
            names.isEmpty() ? "?" : named,
            names.size() > MAX_NAMED_CATEGORIES
                ? " | … +" + (names.size() - MAX_NAMED_CATEGORIES)
                : "");
  }

  private String range(String column, Span span, boolean hasGaps) {
    if (span.low() >= span.high()) {
      return column + " = ?";
    }
    return bounds(column, span) + (hasGaps && span.takesGaps() ? " | ?" : "");
  }

  private String bounds(String column, Span span) {
    boolean hasLow = span.low() > Span.ALL.low();
    boolean hasHigh = span.high() < Span.ALL.high();
    if (!hasLow && !hasHigh) {
      return column + " ≠ ?";
    }
    if (units.typeOf(column) == ColumnType.BOOLEAN) {
      return column + " = " + hasLow;
    }
    if (!hasHigh) {
      return column + " > " + spell(column, span.low());
    }
    return (hasLow ? spell(column, span.low()) + " < " : "")
        + column
        + " ≤ "
        + spell(column, span.high());
  }

  private String spell(String column, double threshold) {
    return units.spell(
        column, units.typeOf(column) == ColumnType.INTEGER ? Math.floor(threshold) : threshold);
  }
}
