package dev.opflow.api.python;

import dev.opflow.api.Operator;

/**
 * Says how some operators are written in Python. It is found through {@link ServiceLoader}, in the
 * class loader of each operator. An operator that none of them names is reported as not exported.
 */
public interface PythonExports {
  /** Names the operators, and the library that their code draws on. */
  void addTo(Registry registry);

  /** Writes the code of one node. */
  interface Writer<S extends Record> {
    /**
     * Writes it.
     *
     * @throws NotInPythonException if no script can do what these settings ask
     */
    void write(S settings, PythonNode node);
  }

  /** Takes note of what can be exported. */
  interface Registry {
    /** An operator, and what writes its nodes. */
    <S extends Record> void operator(Class<? extends Operator<S>> operator, Writer<S> writer);

    /**
     * A resource in Python: imports, and then definitions with two empty lines between them. A
     * script gets just those whose names it uses, from any library.
     */
    void library(String resource);
  }
}
