package dev.opflow.engine.parameters;

import dev.opflow.api.settings.Widget;
import dev.opflow.engine.flow.Parameter;
import dev.opflow.engine.flow.ParameterType;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingType;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Describes a parameter as a field of a form. */
public final class ParameterField {
  private static final double NO_LIMIT = Double.POSITIVE_INFINITY;

  private ParameterField() {}

  /** A parameter of the type {@code setting} looks like the first setting that it stands for. */
  public static Setting of(Parameter parameter, List<Use> uses) {
    Optional<Slot> slot =
        uses.stream().filter(use -> use.extent() != Use.Extent.PIECE).map(Use::slot).findFirst();
    boolean standsForSetting = parameter.type() == ParameterType.SETTING;
    Optional<Setting> behind =
        slot.filter(_ -> standsForSetting)
            .flatMap(found -> found.setting().filter(own -> own.accepts().equals(found.accepts())));
    boolean needsValue = !standsForSetting || behind.filter(Setting::required).isPresent();
    return new Setting(
        parameter.name(),
        StringUtils.firstNonBlank(parameter.label(), parameter.name()),
        parameter.help().isEmpty() ? behind.map(Setting::help).orElse("") : parameter.help(),
        accepts(parameter, slot.map(Slot::accepts).orElse(new SettingType.Anything())),
        needsValue && parameter.value().isEmpty() && !uses.isEmpty(),
        parameter.value().or(() -> behind.flatMap(Setting::fallback)),
        false,
        Optional.empty(),
        // The other widgets need further settings of the same node.
        behind.flatMap(Setting::widget).filter(Widget.Kind.LAYERS::equals));
  }

  private static SettingType accepts(Parameter parameter, SettingType behind) {
    return switch (parameter.type()) {
      case TEXT -> parameter.choices().isEmpty() ? new SettingType.Text() : choice(parameter);
      case DATE -> new SettingType.Text();
      case INTEGER -> quantity(true);
      case NUMBER -> quantity(false);
      case BOOLEAN -> new SettingType.Flag();
      case COLUMN ->
          behind instanceof SettingType.ColumnChoice
              ? behind
              : new SettingType.ColumnChoice(List.of(), Optional.empty());
      case FILE ->
          behind instanceof SettingType.FilePath ? behind : new SettingType.FilePath(false);
      case SETTING -> behind;
    };
  }

  private static SettingType choice(Parameter parameter) {
    return new SettingType.Choice(
        parameter.choices().stream()
            .distinct()
            .map(text -> new SettingType.Option(text, text))
            .toList());
  }

  private static SettingType quantity(boolean whole) {
    return new SettingType.Quantity(whole, -NO_LIMIT, NO_LIMIT, -NO_LIMIT, NO_LIMIT);
  }
}
