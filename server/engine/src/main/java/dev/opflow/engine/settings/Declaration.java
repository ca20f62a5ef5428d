package dev.opflow.engine.settings;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.plain.Records;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.ColumnsOf;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.OfType;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.settings.Spelled;
import dev.opflow.api.settings.Variant;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.engine.json.Generics;
import dev.opflow.engine.json.Json;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the form off a settings record's components and their annotations. */
final class Declaration {
  private final List<Class<?>> variants;
  private final Map<Class<?>, Map<String, Setting>> forms = new HashMap<>();

  /**
   * Declarations in which a setting that is an interface offers those variants that implement it.
   */
  Declaration(List<Class<?>> variants) {
    this.variants = variants;
  }

  /** A record's settings by name, in order, with those of inlined records among them. */
  synchronized Map<String, Setting> of(Class<?> type) {
    Map<String, Setting> settings = forms.get(type);
    if (settings == null) {
      settings = new LinkedHashMap<>();
      for (RecordComponent component : Records.components(type)) {
        if (isInline(component)) {
          settings.putAll(of(component.getType()));
        } else {
          settings.put(component.getName(), describe(component));
        }
      }
      forms.put(type, settings);
    }
    return settings;
  }

  /** The records that a setting of this type can be. */
  List<Class<?>> variantsOf(Class<?> type) {
    return variants.stream().filter(type::isAssignableFrom).toList();
  }

  static boolean isInline(RecordComponent component) {
    return component.isAnnotationPresent(Inline.class);
  }

  /** An enum constant as a flow file spells it. */
  static String spelling(Enum<?> constant) {
    return annotation(constant, Spelled.class)
        .map(Spelled::value)
        .orElseGet(() -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  private Setting describe(RecordComponent component) {
    Optional<JsonNode> fallback =
        annotation(component, Default.class).map(stated -> Json.valueOrText(stated.value()));
    boolean mayBeEmpty =
        List.of(Optional.class, List.class, Map.class, boolean.class).contains(component.getType());
    return new Setting(
        component.getName(),
        annotation(component, Label.class)
            .map(Label::value)
            .orElseGet(() -> asWords(component.getName())),
        annotation(component, Help.class).map(Help::value).orElse(""),
        typeOf(component.getGenericType(), component),
        fallback.isEmpty() && !mayBeEmpty,
        fallback,
        component.isAnnotationPresent(Advanced.class),
        annotation(component, ShownWhen.class)
            .map(when -> new Setting.Dependence(when.setting(), List.of(when.is()))),
        annotation(component, Widget.class).map(Widget::value));
  }

  private SettingType typeOf(Type type, RecordComponent component) {
    Class<?> raw = Generics.raw(type);
    if (raw == Optional.class) {
      return typeOf(Generics.argument(type, 0), component);
    } else if (raw == List.class) {
      return new SettingType.ListOf(typeOf(Generics.argument(type, 0), component));
    } else if (raw == Map.class) {
      return new SettingType.MapOf(
          typeOf(Generics.argument(type, 0), component),
          typeOf(Generics.argument(type, 1), component));
    } else if (raw == Boolean.class) {
      return new SettingType.Flag();
    } else if (raw == Integer.class || raw == Long.class || raw == Double.class) {
      return quantity(raw != Double.class, component);
    } else if (raw == String.class) {
      return new SettingType.Text();
    } else if (raw == Object.class) {
      return new SettingType.Anything();
    } else if (raw == ColumnName.class) {
      return new SettingType.ColumnChoice(
          columnTypes(component), annotation(component, ColumnsOf.class).map(ColumnsOf::value));
    } else if (raw == InputFile.class || raw == OutputFile.class) {
      return new SettingType.FilePath(raw == OutputFile.class);
    } else if (raw.isEnum()) {
      return new SettingType.Choice(
          Stream.of(raw.getEnumConstants()).map(constant -> option((Enum<?>) constant)).toList());
    } else if (raw.isInterface()) {
      return new SettingType.OneOf(variantsOf(raw).stream().map(this::kind).toList());
    } else if (!raw.isRecord()) {
      throw new ProblemException(
          "The setting \"%s\" has the type %s, which no form can show. Use boolean, int, long, double, String, ColumnName, an enum or a record."
              .formatted(component.getName(), raw.getSimpleName()));
    }
    return new SettingType.Group(List.copyOf(of(raw).values()));
  }

  private SettingType.Alternative kind(Class<?> type) {
    Variant variant = requireNonNull(type.getAnnotation(Variant.class));
    return new SettingType.Alternative(
        variant.id(), variant.title(), variant.help(), List.copyOf(of(type).values()));
  }

  private static SettingType quantity(boolean whole, RecordComponent component) {
    double infinity = Double.POSITIVE_INFINITY;
    return annotation(component, Range.class)
        .map(
            range ->
                new SettingType.Quantity(
                    whole, range.min(), range.max(), range.above(), range.below()))
        .orElse(new SettingType.Quantity(whole, -infinity, infinity, -infinity, infinity));
  }

  private static List<ColumnType> columnTypes(RecordComponent component) {
    return component.isAnnotationPresent(Numeric.class)
        ? List.of(ColumnType.INTEGER, ColumnType.NUMBER)
        : annotation(component, OfType.class)
            .map(allowed -> List.of(allowed.value()))
            .orElse(List.of());
  }

  private static SettingType.Option option(Enum<?> constant) {
    String label =
        annotation(constant, Label.class)
            .map(Label::value)
            .orElseGet(() -> asWords(spelling(constant)));
    return new SettingType.Option(spelling(constant), label);
  }

  /** "maxIterations" and "max-iterations" both give "Max iterations". */
  private static String asWords(String name) {
    String words = name.replaceAll("-|(?=\\p{Upper})", " ").toLowerCase(Locale.ROOT);
    return Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  private static <A extends Annotation> Optional<A> annotation(Enum<?> constant, Class<A> type) {
    return Stream.of(constant.getDeclaringClass().getFields())
        .filter(field -> field.getName().equals(constant.name()))
        .findFirst()
        .map(field -> field.getAnnotation(type));
  }

  private static <A extends Annotation> Optional<A> annotation(
      RecordComponent component, Class<A> type) {
    return Optional.ofNullable(component.getAnnotation(type));
  }
}
