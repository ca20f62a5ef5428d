package dev.opflow.neural.network;

import static java.util.Objects.requireNonNull;

import dev.opflow.neural.kernel.FloatMatrix;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;

/** Room for a chunk of rows to go forward through the stages of a network, and back. */
final class Pass {
  /** Blocks of no more rows than this stay in the processor's cache from stage to stage. */
  private static final int MAX_BLOCK_ROWS = 128;

  private final Chunk chunk = new Chunk();
  private final Crew crew;
  private final float[] gradient;

  private final Stage[] stages;
  private final LossStage loss;

  /** For each learned tensor, the stage that gives its gradient. */
  private final IdentityHashMap<Tensor, Stage> owners = new IdentityHashMap<>();

  private final Parameters parameters;
  private final Workload workload;
  private final int capacity;

  private final IntConsumer runBlock = this::runBlock;
  private int blockRows;

  /**
   * The moves under way. With n stages, move i runs stage i forward, and 2n − 1 − i runs it back.
   */
  private int firstMove;

  private int endMove;

  Pass(Parameters parameters, Loss objective, Workload workload, Crew crew) {
    this.parameters = parameters;
    this.crew = crew;
    this.workload = workload;
    Architecture architecture = parameters.architecture();
    capacity = workload.chunkRows(architecture);
    gradient = new float[parameters.learnedLength()];
    List<Stage> chain = new ArrayList<>();
    Signal signal = addInputs(chain);
    for (int layer = 0; layer < architecture.layers().size(); layer++) {
      signal = addLayer(chain, layer, signal);
    }
    loss = new LossStage(chunk, objective, signal, capacity);
    chain.add(loss);
    stages = chain.toArray(Stage[]::new);
  }

  Chunk chunk() {
    return chunk;
  }

  float[] gradient() {
    return gradient;
  }

  /**
   * Takes the chunk forward and, if it learns, back, and gives its summed loss. Each block of rows
   * runs on its own as far as the next gathering stage, where it must wait for the others.
   */
  double run() {
    int blocks = crew.size() * Math.ceilDiv(chunk.rows, crew.size() * MAX_BLOCK_ROWS);
    blockRows = FloatMatrix.paddedRows(Math.ceilDiv(chunk.rows, blocks));
    int moves = chunk.learns ? 2 * stages.length : stages.length;
    endMove = 0;
    for (int move = 0; move < moves; move++) {
      if (stageOf(move) instanceof Stage.Gathering stage) {
        runUpTo(move);
        if (move < stages.length) {
          stage.gatherValues();
        } else {
          stage.gatherErrors();
        }
      }
    }
    runUpTo(moves);
    return loss.total();
  }

  /** Writes, or adds to, a piece of the gradient, from the chunk that has just run. */
  void differentiate(Piece piece, boolean adds) {
    requireNonNull(owners.get(piece.tensor())).gradient(piece, adds);
  }

  private void runUpTo(int move) {
    firstMove = endMove;
    endMove = move;
    crew.run(Math.ceilDiv(chunk.rows, blockRows), runBlock);
  }

  private void runBlock(int block) {
    int from = block * blockRows;
    int to = Math.min(chunk.rows, from + blockRows);

    for (int move = firstMove; move < endMove; move++) {
      if (move < stages.length) {
        stageOf(move).forward(from, to);
      } else {
        stageOf(move).backward(from, to);
      }
    }
  }

  private Stage stageOf(int move) {
    return stages[move < stages.length ? move : 2 * stages.length - 1 - move];
  }

  private Signal addInputs(List<Stage> chain) {
    Signal inputs = Signal.of(capacity, parameters.architecture().inputs());
    chain.add(new InputStage(chunk, inputs));
    if (parameters.architecture().scalesInputs()) {
      chain.add(new ScaleStage(parameters.matrix(Tensor.Kind.INPUT_SCALES, 0), inputs));
    }
    return inputs;
  }

  private Signal addLayer(List<Stage> chain, int layer, Signal input) {
    Architecture architecture = parameters.architecture();
    Signal sums = Signal.of(capacity, architecture.layers().get(layer).width());
    chain.add(own(weighing(layer, input, sums), layer, Tensor.Kind.WEIGHTS, Tensor.Kind.BIASES));
    Signal output = sums;
    if (architecture.layers().get(layer).normalises()) {
      output = Signal.of(capacity, sums.width());
      Stage norm = new NormStage(chunk, parameters, gradient, layer, sums, output);
      chain.add(own(norm, layer, Tensor.Kind.GAINS, Tensor.Kind.SHIFTS));
    }
    if (layer < architecture.layers().size() - 1) {
      chain.add(new ActivationStage(chunk, architecture, layer, output));
    }
    return output;
  }

  private Stage weighing(int layer, Signal input, Signal sums) {
    DenseStage dense = new DenseStage(chunk, parameters, gradient, layer, input, sums);
    if (layer == 0 && workload.isSparse(parameters.architecture())) {
      return new SparseStage(chunk, dense, capacity, workload.activeInputs());
    }
    return workload.isAlone() && WideStage.suits(input.width(), sums.width())
        ? new WideStage(chunk, crew, dense)
        : dense;
  }

  private Stage own(Stage stage, int layer, Tensor.Kind... kinds) {
    for (Tensor.Kind kind : kinds) {
      owners.put(parameters.tensor(kind, layer), stage);
    }
    return stage;
  }
}
