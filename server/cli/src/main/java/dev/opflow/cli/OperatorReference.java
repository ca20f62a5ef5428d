package dev.opflow.cli;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.Port;
import dev.opflow.api.table.ColumnType;
import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingType;
import java.util.List;
import java.util.stream.Stream;

/** Writes docs/operators.md from the operators' declarations. */
final class OperatorReference {
  private static final String INTRODUCTION =
      """
      # Operators

      Generated from the operators' declarations: `./opflow operators --markdown > docs/operators.md`.
      Ports are listed as inputs → outputs; `?` marks an optional input, and `…` one that takes several wires.
      """;

  private OperatorReference() {}

  static String of(List<OperatorInfo> operators) {
    return INTRODUCTION + operators.stream().map(OperatorReference::section).collect(joining());
  }

  /** As in "table → table, model". */
  static String ports(OperatorInfo operator) {
    return "%s → %s"
        .formatted(names(operator.ports().inputs()), names(operator.ports().outputs()))
        .strip();
  }

  private static String names(List<OperatorInfo.PortInfo> ports) {
    return ports.stream().map(port -> port.name() + suffix(port.arity())).collect(joining(", "));
  }

  private static String suffix(Port.Arity arity) {
    return switch (arity) {
      case ONE -> "";
      case OPTIONAL -> "?";
      case MANY -> "…";
    };
  }

  private static String section(OperatorInfo operator) {
    String heading =
        "\n## %s\n\n**%s** (%s). %s\n"
            .formatted(operator.id(), operator.title(), ports(operator), operator.help());
    if (operator.settings().isEmpty()) {
      return heading;
    }
    return heading
        + "\n| Setting | Takes | Default | Meaning |\n|---|---|---|---|\n"
        + rows("", operator.settings()).collect(joining());
  }

  private static Stream<String> rows(String prefix, List<Setting> settings) {
    return settings.stream()
        .flatMap(
            setting ->
                Stream.concat(
                    Stream.of(row(prefix, setting)),
                    memberRows(prefix + setting.name(), setting.accepts())));
  }

  private static String row(String prefix, Setting setting) {
    String fallback =
        setting.required() ? "required" : setting.fallback().map("`%s`"::formatted).orElse("");
    String meaning = setting.help().isEmpty() ? setting.label() : setting.help();
    return "| `%s` | %s | %s | %s |\n"
        .formatted(
            prefix + setting.name(),
            takes(setting.accepts()),
            fallback,
            meaning.replace("|", "\\|"));
  }

  private static Stream<String> memberRows(String owner, SettingType type) {
    return switch (type) {
      case SettingType.Group(List<Setting> settings) -> rows(owner + ".", settings);
      case SettingType.OneOf(List<SettingType.Alternative> kinds) ->
          kinds.stream()
              .flatMap(kind -> rows("%s(%s).".formatted(owner, kind.value()), kind.settings()));
      case SettingType.ListOf(SettingType item) -> memberRows(owner, item);
      case SettingType.MapOf(_, SettingType value) -> memberRows(owner, value);
      default -> Stream.empty();
    };
  }

  private static String takes(SettingType type) {
    return switch (type) {
      case SettingType.Flag() -> "true or false";
      case SettingType.Quantity quantity -> quantity.toString();
      case SettingType.Text() -> "text";
      case SettingType.Choice(List<SettingType.Option> options) ->
          options.stream().map(option -> "`" + option.value() + "`").collect(joining(", "));
      case SettingType.ColumnChoice(List<ColumnType> types, _) ->
          types.isEmpty()
              ? "a column"
              : types.stream()
                  .map(ColumnType::toString)
                  .collect(joining(" or ", "a column (", ")"));
      case SettingType.FilePath _ -> "a path";
      case SettingType.Anything() -> "any JSON";
      case SettingType.ListOf(SettingType item) -> "a list, each item " + takes(item);
      case SettingType.MapOf(SettingType key, SettingType value) ->
          "an object from %s to %s".formatted(takes(key), takes(value));
      case SettingType.Group _ -> "an object";
      case SettingType.OneOf(List<SettingType.Alternative> kinds) ->
          kinds.stream()
              .map(kind -> "`" + kind.value() + "`")
              .collect(joining(", ", "an object whose `kind` is ", ""));
    };
  }
}
