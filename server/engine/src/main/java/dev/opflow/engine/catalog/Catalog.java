package dev.opflow.engine.catalog;

import dev.opflow.api.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/** The installed operators, by id, in the order of the palette. */
public final class Catalog {
  private final Map<String, Definition> definitions = new LinkedHashMap<>();

  /** Just these operators. */
  public Catalog(List<? extends Operator<?>> operators) {
    CodeDigest digests = new CodeDigest();
    operators.stream()
        .map(operator -> new Definition(operator, digests.of(operator.getClass())))
        .sorted(Comparator.comparing(definition -> definition.description().category()))
        .forEach(this::add);
  }

  /** The operators that the class path offers through {@link ServiceLoader}. */
  public static Catalog installed() {
    return withInstalled(List.of());
  }

  /** These operators, and the other installed ones. */
  public static Catalog withInstalled(List<? extends Operator<?>> given) {
    List<Operator<?>> operators = new ArrayList<>(given);
    ServiceLoader.load(Operator.class).stream()
        .filter(provider -> given.stream().noneMatch(provider.type()::isInstance))
        .forEach(provider -> operators.add(provider.get()));
    return new Catalog(operators);
  }

  /** Every operator. */
  public List<Definition> all() {
    return List.copyOf(definitions.values());
  }

  /** Every operator's id. */
  public Set<String> ids() {
    return Collections.unmodifiableSet(definitions.keySet());
  }

  /** The operator of that id. */
  public Optional<Definition> find(String id) {
    return Optional.ofNullable(definitions.get(id));
  }

  private void add(Definition definition) {
    if (definitions.putIfAbsent(definition.id(), definition) != null) {
      throw new IllegalArgumentException(
          "Two operators have the id \"%s\".".formatted(definition.id()));
    }
  }
}
