package dev.opflow.api;

import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Schema;
import java.util.List;
import java.util.Optional;

/** What an operator has at hand while it plans. */
public interface Planning extends Feedback {
  /** The schemas of the tables wired to an input, in order. */
  List<Schema> inputs(Port.OfTable port);

  /** What is known of the models wired to an input, in order; empty where one is not yet known. */
  List<Optional<Signature>> inputs(Port.OfModel port);

  /** The classes that the predictors of the models on an input may be of, as far as is known. */
  List<Class<?>> predictors(Port.OfModel port);

  /** The schema of the table wired to an input. */
  default Schema input(Port.OfTable port) {
    return inputs(port).getFirst();
  }

  /** Says what an output's table will look like. */
  void output(Port.OfTable port, Schema schema);

  /** Says what an output's model will look like. */
  void output(Port.OfModel port, Signature signature);

  /**
   * Reports a problem and goes on, so that the user sees all at once. Throwing one ends the plan.
   */
  void problem(ProblemException problem);

  /**
   * Tells the form which value, in its JSON form, a setting takes while the user leaves it open.
   */
  void inferred(String setting, Object value);

  /** The files that the operator may read. */
  Resources resources();
}
