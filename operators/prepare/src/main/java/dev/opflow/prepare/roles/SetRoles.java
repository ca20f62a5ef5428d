package dev.opflow.prepare.roles;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Marks the label, the weight and the columns to ignore. */
@Describe(
    id = "set-roles",
    title = "Set roles",
    category = Category.PREPARE,
    icon = "target-arrow",
    help =
        "Chooses the column to predict. The model learns from the other columns, except those that you ignore.")
public final class SetRoles implements Operator<SetRoles.Settings> {
  /** A column has one role at most. */
  public record Settings(
      @Help("The column to predict") @Widget(Widget.Kind.ROLES) ColumnName label,
      @Help("Columns that stay in the table, but that nothing learns from") List<ColumnName> ignore,
      @Help("A column that says how much each row counts in training") @Numeric
          Optional<ColumnName> weight,
      @Label("Positive class")
          @Help("Of two classes, the one that you look for; by default, the rarer")
          @Widget(Widget.Kind.VALUE)
          Optional<String> positive) {
    public Settings {
      if (ignore.contains(label)) {
        throw twoRoles("ignore", label, "the label and ignored");
      }
      if (weight.equals(Optional.of(label))) {
        throw twoRoles("weight", label, "the label and the weight");
      }
      if (weight.isPresent() && ignore.contains(weight.get())) {
        throw twoRoles("ignore", weight.get(), "the weight and ignored");
      }
    }

    private static ProblemException twoRoles(String setting, ColumnName column, String roles) {
      return new ProblemException(
          setting,
          "The column \"%s\" cannot be both %s. Give it one role.".formatted(column, roles));
    }
  }

  @Override
  public boolean keepsRows() {
    return true;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema input = planning.input(Port.TABLE);
    Schema schema = withRoles(settings, input);
    planning.output(Port.TABLE, schema);
    check("label", input.column(settings.label()), planning);
    settings.weight().ifPresent(weight -> check("weight", input.column(weight), planning));
    Leaks.noticeLeftOut(schema, settings.label(), planning);
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Schema schema = withRoles(settings, table.schema());
    if (settings.positive().isPresent()) {
      Column label = schema.column(settings.label());
      schema = schema.with(label.withClassName(findClass(settings.positive().get(), label, table)));
    }
    context.output(Port.TABLE, table.withSchema(schema));
    Leaks.noticeLeftOut(schema, settings.label(), context);
    if (!context.isTrial()) {
      Leaks.noticeOperands(settings, table.withSchema(schema), context);
    }
    show(schema, context);
  }

  /** An earlier label or weight becomes a feature. What was ignored stays so, as do our marks. */
  private static Schema withRoles(Settings settings, Schema schema) {
    Set<ColumnName> ignored = Set.copyOf(settings.ignore());
    return schema.map(
        column -> {
          if (column.role().isMark()) {
            return column;
          } else if (column.reference().equals(settings.label())) {
            return column.withRole(Role.LABEL);
          } else if (settings.weight().equals(Optional.of(column.reference()))) {
            return column.withRole(Role.WEIGHT);
          } else if (ignored.contains(column.reference())) {
            return column.withRole(Role.IGNORED);
          }
          return column.role() == Role.LABEL || column.role() == Role.WEIGHT
              ? column.withRole(Role.FEATURE)
              : column;
        });
  }

  private static void check(String setting, Column column, Planning planning) {
    if (column.role().isMark()) {
      planning.problem(
          new ProblemException(
              setting,
              "The column \"%s\" only says what each row is used for. Choose a column of your data."
                  .formatted(column.name())));
    } else if (wasRefitted(column)) {
      planning.problem(
          new ProblemException(
              setting,
              "An earlier node has prepared \"%s\" as if it were a feature, so it no longer holds its real values. Put Set roles before that node, which then leaves the %s alone."
                  .formatted(column.name(), setting)));
    }
  }

  /** Whether a fitted step rewrote the column, or one behind it, in place. */
  private static boolean wasRefitted(Column column) {
    return Stream.concat(
            Stream.of(column),
            column.derivations().stream().flatMap(step -> step.inputs().stream()))
        .anyMatch(
            made ->
                made.origin() instanceof Origin.Derived(Derivation step, String output)
                    && step.learned()
                    && step.inputs().stream().anyMatch(input -> input.name().equals(output)));
  }

  private static String findClass(String wanted, Column label, Table table) {
    Set<String> names = table.counts(label.reference()).keySet();
    if (names.isEmpty() || names.contains(wanted)) {
      return wanted;
    }
    throw new ProblemException(
        "positive",
        "The label \"%s\" has no class \"%s\". Its classes are %s."
            .formatted(label.name(), wanted, Wording.some(List.copyOf(names))));
  }

  private static void show(Schema schema, Feedback feedback) {
    Set<String> leftOut = Set.copyOf(Leaks.leftOut(schema));
    Findings findings = new Findings("Roles", "Column", "Type", "Role");
    schema.columns().stream()
        .sorted(Comparator.comparing(column -> column.role() != Role.LABEL))
        .forEach(
            column -> {
              Role role = leftOut.contains(column.name()) ? Role.IGNORED : column.role();
              findings.add(
                  column.name(),
                  column.type(),
                  role.name().toLowerCase(Locale.ROOT).replace('_', ' '));
            });
    findings.show(feedback);
  }
}
