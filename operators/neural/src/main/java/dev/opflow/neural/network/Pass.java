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
    Architecture architecture = parameters.architecture();
    int depth = architecture.layers().size();
    int capacity = workload.chunkRows(architecture);
    gradient = new float[parameters.learnedLength()];

    Signal inputs = Signal.of(capacity, architecture.inputs());
    List<Stage> chain = new ArrayList<>();
    chain.add(new InputStage(chunk, inputs));
    Signal signal = inputs;
    if (architecture.scalesInputs()) {
      signal = Signal.of(capacity, inputs.width());
      chain.add(
          own(
              new ScaleStage(chunk, parameters, gradient, inputs, signal),
              0,
              Tensor.Kind.INPUT_SCALES));
    }
    for (int layer = 0; layer < depth; layer++) {
      Signal sums = Signal.of(capacity, architecture.layers().get(layer).width());
      DenseStage dense = new DenseStage(chunk, parameters, gradient, layer, signal, sums);
      Stage weighing = dense;
      if (layer == 0 && workload.isSparse(architecture)) {
        weighing = new SparseStage(chunk, dense, capacity, workload.activeInputs());
      } else if (workload.isAlone() && WideStage.suits(signal.width(), sums.width())) {
        weighing = new WideStage(chunk, crew, dense);
      }
      chain.add(own(weighing, layer, Tensor.Kind.WEIGHTS, Tensor.Kind.BIASES));
      signal = sums;
      if (architecture.layers().get(layer).normalises()) {
        signal = Signal.of(capacity, sums.width());
        Stage norm = new NormStage(chunk, parameters, gradient, layer, sums, signal);
        chain.add(own(norm, layer, Tensor.Kind.GAINS, Tensor.Kind.SHIFTS));
      }
      if (layer < depth - 1) {
        chain.add(new ActivationStage(chunk, architecture, layer, signal));
      }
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

  private Stage own(Stage stage, int layer, Tensor.Kind... kinds) {
    for (Tensor.Kind kind : kinds) {
      owners.put(parameters.tensor(kind, layer), stage);
    }
    return stage;
  }
}
