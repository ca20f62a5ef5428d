package dev.opflow.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.engine.json.Generics;
import dev.opflow.engine.settings.SettingsForm;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An operator, with what the engine has read from its declaration. */
public final class Definition {
  private final Operator<Record> operator;
  private final Describe description;
  private final SettingsForm form;
  private final String codeDigest;

  @SuppressWarnings("unchecked") // The operator only gets records that its own form has made.
  Definition(Operator<?> operator, String codeDigest) {
    Class<?> type = operator.getClass();
    this.operator = (Operator<Record>) operator;
    this.description =
        requireNonNull(
            type.getAnnotation(Describe.class), () -> type.getSimpleName() + " lacks @Describe");
    this.form = new SettingsForm(settingsTypes(type).findFirst().orElseThrow());
    this.codeDigest = codeDigest;
  }

  /** The name in flow files. */
  public String id() {
    return description.id();
  }

  /** The operator itself. */
  public Operator<Record> operator() {
    return operator;
  }

  /** Its title, category and so on. */
  public Describe description() {
    return description;
  }

  /** Its settings. */
  public SettingsForm form() {
    return form;
  }

  /** Changes whenever the operator's code may have. */
  public String codeDigest() {
    return codeDigest;
  }

  /** Whether it has the trait. */
  public boolean is(Trait trait) {
    return operator.traits().contains(trait);
  }

  /** The input that its rows flow in by. */
  public Optional<Port> mainInput() {
    return operator.inputs().stream().filter(Port.OfTable.class::isInstance).findFirst();
  }

  /** The records that it may leave in a column's origin or in a model. */
  public List<Class<?>> storedTypes() {
    return Stream.concat(
            Stream.of(operator.getClass().getDeclaredClasses()), Stream.of(description.stores()))
        .filter(Class::isRecord)
        .toList();
  }

  /** The records among the type arguments of a type's ancestors. */
  private static Stream<Class<? extends Record>> settingsTypes(Type type) {
    Class<?> raw = Generics.raw(type);
    if (!Operator.class.isAssignableFrom(raw)) {
      return Stream.empty();
    }
    if (type instanceof ParameterizedType
        && Generics.argument(type, 0) instanceof Class<?> argument
        && argument.isRecord()) {
      return Stream.of(argument.asSubclass(Record.class));
    }
    return Stream.concat(
            Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
        .flatMap(Definition::settingsTypes);
  }
}
