package dev.opflow.testkit;

import dev.opflow.api.view.Metrics;
import dev.opflow.api.view.View;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingType;
import java.util.List;
import java.util.stream.Stream;

/** The English texts of an operator that the editor translates. */
final class VisibleTexts {
  private VisibleTexts() {}

  static List<String> of(Definition definition, List<View> views) {
    return Stream.of(
            Stream.of(definition.description().title(), definition.description().help()),
            definition.form().settings().stream().flatMap(VisibleTexts::of),
            views.stream().flatMap(VisibleTexts::of))
        .flatMap(texts -> texts)
        .filter(text -> !text.isEmpty())
        .distinct()
        .toList();
  }

  private static Stream<String> of(Setting setting) {
    return Stream.concat(Stream.of(setting.label(), setting.help()), of(setting.accepts()));
  }

  private static Stream<String> of(SettingType.Alternative kind) {
    return Stream.concat(
        Stream.of(kind.label(), kind.help()), kind.settings().stream().flatMap(VisibleTexts::of));
  }

  private static Stream<String> of(SettingType type) {
    return switch (type) {
      case SettingType.Choice(List<SettingType.Option> options) ->
          options.stream().map(SettingType.Option::label);
      case SettingType.ListOf(SettingType item) -> of(item);
      case SettingType.MapOf(_, SettingType value) -> of(value);
      case SettingType.Group(List<Setting> settings) -> settings.stream().flatMap(VisibleTexts::of);
      case SettingType.OneOf(List<SettingType.Alternative> kinds) ->
          kinds.stream().flatMap(VisibleTexts::of);
      default -> Stream.empty();
    };
  }

  /** Other captions may be the user's own column names. */
  private static Stream<String> of(View view) {
    Stream<String> names =
        view instanceof Metrics metrics
            ? metrics.metrics().stream().map(Metrics.Metric::name)
            : Stream.empty();
    return Stream.concat(Stream.of(view.title()), names);
  }
}
