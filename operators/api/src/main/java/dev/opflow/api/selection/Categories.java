package dev.opflow.api.selection;

import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A position is one value of a column.
 *
 * @param values as {@link Values#text} spells them
 * @param empty whether there is a last position for the empty cells
 */
public record Categories(String column, List<String> values, Others others, boolean empty)
    implements Key {
  /** What has become of the column's values that are not listed. */
  public enum Others {
    NONE,
    LEFT_OUT,
    /** They share the position after the listed values. */
    TOGETHER
  }

  /** All the values of a column, such as the classes along a confusion matrix. */
  public static Categories of(String column, List<String> values) {
    return new Categories(column, values, Others.NONE, false);
  }

  @Override
  public List<Condition> conditions(double... positions) {
    int filled = others == Others.TOGETHER ? values.size() + 1 : values.size();
    Set<Integer> picked = Positions.among(empty ? filled + 1 : filled, positions);
    boolean withOthers = others == Others.TOGETHER && picked.contains(values.size());
    boolean withEmpty = picked.contains(filled);
    if (!withOthers && !withEmpty) {
      return List.of(listing(valuesWhere(picked::contains), Comparison.EQUALS, Comparison.ONE_OF));
    }
    if (!withOthers && picked.size() == 1) {
      return List.of(Condition.of(column, Comparison.MISSING));
    }
    if (!withOthers && others != Others.NONE) {
      throw Positions.emptyAmongOthers(column);
    }
    List<Condition> conditions = new ArrayList<>();
    List<String> unpicked = valuesWhere(position -> !picked.contains(position));
    if (!unpicked.isEmpty()) {
      conditions.add(listing(unpicked, Comparison.NOT_EQUALS, Comparison.NONE_OF));
    }
    if (empty && !withEmpty) {
      conditions.add(Condition.of(column, Comparison.NOT_MISSING));
    }
    return conditions;
  }

  private List<String> valuesWhere(IntPredicate test) {
    return IntStream.range(0, values.size()).filter(test).mapToObj(values::get).toList();
  }

  private Condition listing(List<String> listed, Comparison forOne, Comparison forSeveral) {
    return listed.size() == 1
        ? Condition.of(column, forOne, listed.getFirst())
        : Condition.listing(column, forSeveral, listed);
  }
}
