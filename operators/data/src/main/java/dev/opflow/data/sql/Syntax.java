package dev.opflow.data.sql;

import dev.opflow.api.view.Wording;
import dev.opflow.data.duck.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One SELECT, or a piece of one, as DuckDB's own parser sees it. */
record Syntax(JsonNode tree) {
  private static final int MAX_LENGTH = 100_000;
  private static final JsonMapper JSON = new JsonMapper();
  private static final Remembered<String, JsonNode> TREES = new Remembered<>();

  /**
   * Parses the user's text, which stands between two pieces of ours.
   *
   * @throws ProblemException if that is not one SELECT
   */
  static Syntax parse(String before, UserSql sql, String after) {
    if (sql.text().length() > MAX_LENGTH) {
      throw sql.problem(
          "This is longer than %s.".formatted(Wording.count(MAX_LENGTH, "character")));
    }
    String text = before + sql.text() + after;
    JsonNode answer = TREES.get(text, () -> serialised(text, sql));
    if (answer.path("error_type").asString("").equals("parser")) {
      int position = answer.path("position").asInt(-1) - before.length();
      throw sql.syntaxError(answer.path("error_message").asString(), position);
    }
    if (answer.path("statements").size() != 1) {
      throw sql.problem(
          "Write one SELECT. Other statements are not run; to turn values into columns, use Pivot or list them after IN.");
    }
    return new Syntax(answer.path("statements").path(0).path("node"));
  }

  private static JsonNode serialised(String text, UserSql sql) {
    try {
      return JSON.readTree(
          Sandbox.ask(
              "SELECT json_serialize_sql(%s::VARCHAR, skip_null := true, skip_empty := true)::VARCHAR"
                  .formatted(Sql.literal(text))));
    } catch (StreamConstraintsException _) {
      throw sql.problem("This is nested too deeply. Compute it in several steps.");
    }
  }

  Syntax at(String field) {
    return new Syntax(tree.path(field));
  }

  /** The items of a list, or the fields of a node. */
  Stream<Syntax> children() {
    return tree.valueStream().filter(JsonNode::isContainer).map(Syntax::new);
  }

  /** The fields of a node in their order, or the items of a list under empty names. */
  List<Map.Entry<String, Syntax>> fields() {
    return tree.isArray()
        ? children().map(item -> Map.entry("", item)).toList()
        : tree.propertyStream()
            .filter(field -> field.getValue().isContainer())
            .map(field -> Map.entry(field.getKey(), new Syntax(field.getValue())))
            .toList();
  }

  /** This node and all below it. */
  List<Syntax> all() {
    List<Syntax> nodes = new ArrayList<>(List.of(this));
    for (int next = 0; next < nodes.size(); next++) {
      nodes.get(next).children().forEach(nodes::add);
    }
    return nodes;
  }

  boolean has(String field) {
    return tree.has(field);
  }

  /** A field's text; empty if there is none. */
  String text(String field) {
    JsonNode value = tree.path(field);
    return value.isValueNode() ? value.asString() : "";
  }

  /** The same in lower case, since SQL's names ignore case. */
  String word(String field) {
    return fold(text(field));
  }

  /** The texts in a field's list. */
  List<String> texts(String field) {
    return tree.path(field).valueStream().map(JsonNode::asString).toList();
  }

  /** The same in lower case. */
  Stream<String> words(String field) {
    return texts(field).stream().map(Syntax::fold);
  }

  /** This expression as DuckDB writes it. */
  String asSql() {
    String select =
        """
        {"statements": [{"node": {"type": "SELECT_NODE", "cte_map": {}, "select_list": [%s],
          "from_table": {"type": "EMPTY"}, "aggregate_handling": "STANDARD_HANDLING"}}]}
        """
            .formatted(tree);
    return Sandbox.ask("SELECT json_deserialize_sql(%s)".formatted(Sql.literal(select)))
        .substring("SELECT ".length());
  }

  /** Every text in this node and below it, in lower case, whatever it stands for. */
  Set<String> allWords() {
    return all().stream()
        .flatMap(node -> node.tree.valueStream())
        .filter(JsonNode::isString)
        .map(word -> fold(word.asString()))
        .collect(Collectors.toSet());
  }

  /** Whether this is an expression of that class, or a table or a query of that type. */
  boolean is(String kind) {
    return word(has("class") ? "class" : "type").equals(kind);
  }

  /** The names, in lower case, that may refer to columns in this node and below it. */
  Set<String> mentionedNames() {
    return all().stream()
        .flatMap(node -> node.is("column_ref") ? node.words("column_names") : node.receiver())
        .collect(Collectors.toSet());
  }

  /** The parts, in lower case, of the column reference that this is or is called on, if any. */
  List<String> columnPath() {
    return is("column_ref")
        ? words("column_names").toList()
        : Stream.concat(Stream.of(word("catalog")).filter(name -> !name.isEmpty()), receiver())
            .toList();
  }

  /** The last part of a column reference, in lower case. */
  String columnName() {
    return words("column_names").toList().getLast();
  }

  /** The first function or word here whose value is not decided by the rows, unless allowed. */
  Optional<String> firstUnsteady(Predicate<String> isColumn, Set<String> allowedFunctions) {
    for (Syntax node : all()) {
      String function = node.word("function_name");
      long argumentCount = node.tree.path("arguments").size() + node.receiver().count();
      if (Sandbox.isUnsteady(function, (int) argumentCount)
          && !allowedFunctions.contains(function)) {
        return Optional.of(function + "()");
      }
    }
    return mentionedNames().stream()
        .filter(name -> Sandbox.SPECIAL_WORDS.contains(name) && !isColumn.test(name))
        .sorted()
        .findFirst();
  }

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The column in a call such as {@code name.upper()}, which the parser takes for a schema. */
  private Stream<String> receiver() {
    return is("function") && has("schema") ? Stream.of(word("schema")) : Stream.empty();
  }
}
