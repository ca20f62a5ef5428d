package dev.opflow.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Operator;
import dev.opflow.api.ProblemException;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.settings.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;

/** The installed operators, by id, in the order of the palette. */
public final class Catalog {
  private final Map<String, Definition> definitions = new LinkedHashMap<>();
  private final String sharedCode;

  /** Just these operators. */
  public Catalog(List<? extends Operator<?>> operators) {
    CodeDigest digests = new CodeDigest();
    this(
        operators.stream()
            .map(operator -> new Definition(operator, digests.of(operator.getClass()), List.of())),
        digests.shared());
  }

  private Catalog(Stream<Definition> unsorted, String sharedCode) {
    this.sharedCode = sharedCode;
    unsorted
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

  /**
   * This catalog, with a plugin's operators and variants.
   *
   * @throws ProblemException if one of its ids is taken
   */
  public Catalog with(Plugin plugin) {
    String code = Fingerprint.of(sharedCode, plugin.digest());
    return new Catalog(
        Stream.concat(
            definitions.values().stream().map(definition -> definition.extendedBy(plugin)),
            plugin.operators().stream().map(operator -> new Definition(operator, code, List.of()))),
        sharedCode);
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
      throw new ProblemException("Another operator has the id \"%s\".".formatted(definition.id()));
    }
    Set<String> kinds = new HashSet<>();
    for (Class<?> variant : definition.variants()) {
      String kind = requireNonNull(variant.getAnnotation(Variant.class)).id();
      if (!kinds.add(kind)) {
        throw new ProblemException(
            "The operator \"%s\" has another kind with the id \"%s\"."
                .formatted(definition.id(), kind));
      }
    }
  }
}
