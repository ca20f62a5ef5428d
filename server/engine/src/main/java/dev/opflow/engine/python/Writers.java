package dev.opflow.engine.python;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Operator;
import dev.opflow.api.python.PythonExports;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.plan.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/** What writes the code of a flow's operators, and the library behind that code. */
final class Writers {
  private final Map<Class<?>, PythonExports.Writer<Record>> byOperator = new HashMap<>();
  private final Library library = new Library();

  Writers(Plan plan) {
    library.add(read(PythonExports.class, "opflow_common.py"));
    Set<Class<?>> known = new HashSet<>();
    plan.graph().order().stream()
        .map(id -> plan.graph().definition(id).orElseThrow().operator().getClass().getClassLoader())
        .distinct()
        .flatMap(loader -> ServiceLoader.load(PythonExports.class, loader).stream())
        .filter(provider -> known.add(provider.type()))
        .forEach(provider -> add(provider.get()));
  }

  Optional<PythonExports.Writer<Record>> of(Definition definition) {
    return Optional.ofNullable(byOperator.get(definition.operator().getClass()));
  }

  Library library() {
    return library;
  }

  private void add(PythonExports exports) {
    exports.addTo(
        new PythonExports.Registry() {
          @Override
          @SuppressWarnings("unchecked") // A writer only gets the settings of its own operator.
          public <S extends Record> void operator(
              Class<? extends Operator<S>> operator, PythonExports.Writer<S> writer) {
            byOperator.put(operator, (PythonExports.Writer<Record>) writer);
          }

          @Override
          public void library(String resource) {
            library.add(read(exports.getClass(), resource));
          }
        });
  }

  private static String read(Class<?> beside, String resource) {
    try (InputStream text = requireNonNull(beside.getResourceAsStream(resource), resource)) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
