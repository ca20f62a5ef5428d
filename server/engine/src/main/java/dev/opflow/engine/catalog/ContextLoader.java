package dev.opflow.engine.catalog;

/**
 * Sets the thread's context class loader until it is closed. Libraries look there for their own
 * parts, so a plugin's must find its jar there, and not the version that Opflow itself has.
 */
public final class ContextLoader implements AutoCloseable {
  private final ClassLoader before = Thread.currentThread().getContextClassLoader();

  /** Makes that loader the current thread's. */
  public ContextLoader(ClassLoader loader) {
    Thread.currentThread().setContextClassLoader(loader);
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(before);
  }
}
