package dev.opflow.engine.plugins;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Variant;
import dev.opflow.engine.catalog.Plugin;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** One jar, and the loader of its classes. Its operators are found by their annotation alone. */
final class PluginJar extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private static final String NEEDED_API = "Opflow-Api";
  private static final String USED_MODULES = "Opflow-Uses";

  private final Path file;
  private final String digest;
  private final List<String> operatorNames = new ArrayList<>();
  private final List<String> variantNames = new ArrayList<>();
  private final FutureTask<Plugin> started = new FutureTask<>(this::start);

  PluginJar(Path file, String digest) throws IOException {
    super(new URL[] {file.toUri().toURL()}, sharedWith(file));
    this.file = file;
    this.digest = digest;
    try (JarFile jar = new JarFile(file.toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/")) {
          inspect(jar, entry);
        }
      }
    }
  }

  Path file() {
    return file;
  }

  String digest() {
    return digest;
  }

  /**
   * What the jar adds, or what its start threw. A library, such as a database driver, adds nothing.
   * It is started once, since a class whose initialiser has failed no longer says why.
   */
  Plugin plugin() throws ExecutionException, InterruptedException {
    started.run();
    return started.get();
  }

  @Override
  public void close() {
    try {
      super.close();
    } catch (IOException _) {
      // The jar was only read.
    }
  }

  private Plugin start() throws ReflectiveOperationException {
    List<Operator<?>> operators = new ArrayList<>();
    for (String name : operatorNames) {
      operators.add(instantiate(loadClass(name)));
    }
    List<Class<?>> variants = new ArrayList<>();
    for (String name : variantNames) {
      variants.add(loadClass(name));
    }
    return new Plugin(digest, operators, variants);
  }

  private static SharedClasses sharedWith(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      Manifest manifest = requireNonNullElse(jar.getManifest(), new Manifest());
      checkApi(value(manifest, NEEDED_API));
      return new SharedClasses(value(manifest, USED_MODULES));
    }
  }

  private static void checkApi(String needed) {
    if (needed.matches("\\d{1,9}") && Integer.parseInt(needed) > PluginFolder.API_VERSION) {
      throw new ProblemException(
          "It needs version %s of the operator API, and this Opflow has version %d. Update Opflow."
              .formatted(needed, PluginFolder.API_VERSION));
    }
  }

  /** Reads a class's annotations without loading it, which would need all that it refers to. */
  private void inspect(JarFile jar, JarEntry entry) throws IOException {
    try (InputStream content = jar.getInputStream(entry)) {
      ClassModel type = ClassFile.of().parse(content.readAllBytes());
      String name = type.thisClass().asInternalName().replace('/', '.');
      if (isMarked(type, Describe.class)) {
        operatorNames.add(name);
      } else if (isMarked(type, Variant.class)) {
        variantNames.add(name);
      }
    } catch (IllegalArgumentException _) {
      throw new ProblemException(
          "Its file %s is damaged, or was built for a newer Java than %d."
              .formatted(entry.getName(), Runtime.version().feature()));
    }
  }

  private static boolean isMarked(ClassModel type, Class<? extends Annotation> mark) {
    return type.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
        .flatMap(found -> found.annotations().stream())
        .anyMatch(annotation -> annotation.className().equalsString(mark.descriptorString()));
  }

  private static Operator<?> instantiate(Class<?> type) throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getConstructors()) {
      if (constructor.getParameterCount() == 0
          && constructor.trySetAccessible()
          && constructor.newInstance() instanceof Operator<?> operator) {
        return operator;
      }
    }
    throw new ProblemException(
        "Its class %s must be a public operator that can be made without arguments."
            .formatted(type.getSimpleName()));
  }

  private static String value(Manifest manifest, String name) {
    return requireNonNullElse(manifest.getMainAttributes().getValue(name), "").strip();
  }
}
