package dev.opflow.api.python;

import dev.opflow.api.Port;
import dev.opflow.api.Resources;
import dev.opflow.api.model.Division;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What a {@link PythonExports.Writer} has at hand. In a script, a table is a data frame with a
 * unique index. Its integers and booleans may be floats, as they are in pandas where they have
 * gaps, and its dates are timestamps. It never holds the rows or marks of a resampler.
 *
 * <p>A writer gives its table in one of four ways: {@link #output()}, {@link #passOn}, {@link
 * #function} or {@link #fitted}.
 */
public interface PythonNode {
  /** The node's name in the flow. */
  String name();

  /** The columns of each table that is wired to an input. */
  List<Schema> schemas(Port.OfTable port);

  /** The columns of the input {@code table}. */
  default Schema schema() {
    return schemas(Port.TABLE).getFirst();
  }

  /** The columns of the node's own table. */
  Schema outputSchema();

  /** The rows of the input {@code table} as Opflow has them, unless that would need a training. */
  Optional<Table> rows();

  /** The same for the node's own table. */
  Optional<Table> outputRows();

  /** Whether a step above may give other columns in the script, having learned from other rows. */
  boolean columnsMayDiffer();

  /** Whether steps above are waiting for the pipeline of a learner below. */
  boolean isInPipeline();

  /** Whether a wire starts at that output. */
  boolean isUsed(String port);

  /** The flow's seed. In the script it is {@code SEED}, and the flow's folder is {@code FOLDER}. */
  long seed();

  /** The files that the flow may read. */
  Resources resources();

  /** Writes a statement, as {@link Code#of} does. */
  void code(String template, Object... values);

  /** Writes a comment, in which any text is safe. */
  void comment(String text);

  /** Prints a result under the node's name. */
  default void show(Code result) {
    code("print(%s, %s, sep=\"\\n\", end=\"\\n\\n\")", name(), result);
  }

  /** Tells the user how the script's result differs from Opflow's, in whole sentences. */
  void differs(String how);

  /** Names a package that the script needs, but does not import. */
  void requires(String pythonPackage);

  /** A new variable for one of the node's things, such as its "model"; for "", the node's name. */
  Code variable(String thing);

  /** The variable of each table that is wired to an input. Do not change them in place. */
  List<Code> tables(Port.OfTable port);

  /** The variable of the input {@code table}. */
  default Code table() {
    return tables(Port.TABLE).getFirst();
  }

  /** The variable to put the node's table in: that of its input, if nothing else needs that. */
  Code output();

  /** The same, but a new variable that is named like this. */
  Code output(String name);

  /** Gives the input's cells unchanged. */
  void passOn();

  /**
   * Gives the table by statements that change {@code table}, a copy of the input, row by row. A
   * model repeats them on new rows.
   */
  void function(List<Code> statements);

  /** Gives the table by a scikit-learn transformer of the features, fitted on training rows. */
  void fitted(Call transformer);

  /** The same for a transformer that learns from the label. */
  void fittedToLabel(Call transformer);

  /** Gives the input's cells unchanged, and puts the estimator of a learner below into another. */
  void wrapLearner(UnaryOperator<Call> wrapper);

  /** What precedes the node's estimator, if it is a learner. */
  PythonPipeline pipeline();

  /** The node's estimator, under the name that it has in a pipeline. */
  PythonPipeline.Stage stage(Call estimator);

  /** A further stage of the node, under a name that no node has in a pipeline. */
  PythonPipeline.Stage encoder(Call transformer);

  /** The model on the input {@code model}. */
  PythonModel model();

  /** Gives the node's model, and as its table the learner's rows with the model's predictions. */
  void output(PythonModel model);

  /** The rows on an input, brought to where the pipeline of {@link #model} starts. */
  Code rowsForModel(Port.OfTable port);

  /** How the split above {@link #model} divides rows. */
  Division division();

  /** Whether the numbers of a {@code NODE.SETTING} must be whole. */
  boolean takesWholeNumbers(String setting);

  /**
   * The fitted stages that {@link #model} would have with other values for some {@code
   * NODE.SETTING}s.
   */
  List<PythonPipeline.Stage> stagesWith(Map<String, Object> settings);
}
