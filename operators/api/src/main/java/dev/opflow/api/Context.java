package dev.opflow.api;

import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;

/** What an operator has at hand while it runs. Any thread may call these methods. */
public interface Context extends Fitting {
  /** The tables wired to an input, in order. */
  List<Table> inputs(Port.OfTable port);

  /** The models wired to an input, in order. */
  List<Model> inputs(Port.OfModel port);

  /** The table wired to an input. */
  default Table input(Port.OfTable port) {
    return inputs(port).getFirst();
  }

  /** The model wired to an input. */
  default Model input(Port.OfModel port) {
    return inputs(port).getFirst();
  }

  /**
   * How to make the model on an input again.
   *
   * @throws ProblemException if the model was not trained in this flow
   */
  Recipe recipe(Port.OfModel port);

  /**
   * The operators whose work went into one wire of an input, the earliest first. Outside a flow
   * there are none.
   *
   * @param wire counted from 0
   */
  List<Describe> operatorsAbove(Port port, int wire);

  /** Gives an output's table. */
  void output(Port.OfTable port, Table table);

  /** Gives an output's model. */
  void output(Port.OfModel port, Model model);

  /** A new table with these rows, which may come in batches of any size. */
  Table table(Schema schema, List<Batch> batches);

  /** The files and secrets that the operator may use. */
  Resources resources();
}
