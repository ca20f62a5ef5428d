package dev.opflow.data.sql;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Loan;
import dev.opflow.data.duck.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes sure, before any row exists, that an expression is sound and reads its own row only. */
final class ExpressionCheck {
  private static final String ONE_ROW =
      "A formula sees one row at a time, so that a model can repeat it on new rows. ";

  private static final Remembered<Binding, ColumnType> TYPES = new Remembered<>();

  private record Binding(String expression, List<Column> columns) {}

  private ExpressionCheck() {}

  static Optional<Expression> compile(UserSql sql, Schema schema) {
    Syntax syntax = ofOneRow(sql);
    Set<String> known = SqlNames.folded(schema);
    refuseUnsteady(syntax, known, sql);
    Set<String> mentioned = syntax.mentionedNames();
    if (!schema.isExact() && !known.containsAll(mentioned)) {
      return Optional.empty();
    }
    List<Column> usable = SqlNames.usable(schema, mentioned, sql);
    List<Column> inputs =
        usable.stream().filter(column -> mentioned.contains(Syntax.fold(column.name()))).toList();
    // A name that is no column is best refused among all columns, one of which is the nearest.
    List<Column> offered = known.containsAll(mentioned) ? inputs : usable;
    ColumnType type =
        TYPES.get(
            new Binding(
                sql.text(),
                offered.stream().map(column -> Column.of(column.name(), column.type())).toList()),
            () -> bind(sql, offered));
    return Optional.of(
        new Expression(
            sql.text(),
            inputs.stream().map(Column::reference).toList(),
            inputs.stream().map(Column::type).toList(),
            type));
  }

  /**
   * Text that parses both bare and in brackets is one expression, and cannot close the brackets.
   */
  private static Syntax parse(UserSql sql) {
    if (sql.text().isBlank()) {
      throw sql.problem("Write an expression, such as price / quantity.");
    }
    if (sql.text().strip().startsWith("=")) {
      String rest = sql.text().strip().substring(1).strip();
      throw new ProblemException(
          sql.setting(),
          "Write the expression without the \"=\" at its start.",
          new Suggestion("Remove it", Map.of(sql.setting(), rest)));
    }
    Syntax bracketed = Syntax.parse("SELECT (", sql, "\n)");
    if (Syntax.parse("SELECT ", sql, "").at("select_list").children().count() != 1) {
      throw sql.problem("Write one expression. Each further column takes a formula of its own.");
    }
    return bracketed.at("select_list");
  }

  /** Parses one expression that reads nothing but its row. */
  static Syntax ofOneRow(UserSql sql) {
    Syntax syntax = parse(sql);
    for (Syntax node : syntax.all()) {
      if (node.is("window") || node.is("subquery")) {
        throw sql.problem(
            ONE_ROW + "For a %s, use the SQL operator.".formatted(node.word("class")));
      } else if (node.is("star") || node.is("positional_reference") || node.is("parameter")) {
        throw sql.problem("Call each column by its name, without *, COLUMNS, # or ?.");
      }
    }
    return syntax;
  }

  private static void refuseUnsteady(Syntax syntax, Set<String> columns, UserSql sql) {
    syntax
        .firstUnsteady(columns::contains, Set.of())
        .ifPresent(
            name -> {
              throw sql.problem(
                  "A formula must always give the same value for the same row, and %s does not. Write a fixed value instead, such as DATE '2030-12-31'."
                      .formatted(name));
            });
  }

  /** DuckDB itself refuses, after WHERE, whatever combines rows or multiplies them. */
  private static ColumnType bind(UserSql sql, List<Column> columns) {
    try (Loan loan = Loan.of(Evaluation.orPlaceholder(columns));
        Session session = Sandbox.DUCK.connect(Workers.SERIAL)) {
      String query =
          Evaluator.query(sql.text(), loan.source()) + " WHERE (" + sql.text() + "\n) IS NULL";
      return session.describe(query).columns().getFirst().type();
    } catch (DuckException failure) {
      String complaint = failure.getMessage();
      throw complaint.contains("cannot contain aggregates") || complaint.contains("UNNEST")
          ? sql.problem(ONE_ROW + "To combine or multiply rows, use Aggregate or the SQL operator.")
          : sql.refused(failure);
    }
  }
}
