package dev.opflow.neural.network;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.opflow.api.Workers;
import dev.opflow.learning.training.Batches;
import dev.opflow.neural.kernel.Spans;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Gives the loss of a batch and its gradient, the same on any number of threads.
 *
 * <p>Either threads divide the rows of one pass on the way forward and back, and then the pieces of
 * the gradient, so that no sum is split. Or the batch is cut into a fixed number of shards, each of
 * which one thread takes through a pass of its own. The {@link Workload} decides.
 */
public final class Backpropagation {
  private static final int MAX_PIECE_CELLS = 32_768;
  private static final int PIECES_PER_THREAD = 4;

  private final Parameters parameters;
  private final Crew crew;
  private final int capacity;
  private final Pass[] passes;
  private final double[] losses;
  private final List<Piece> pieces;

  /** Those of the inputs' factors, whose gradient is whole only after all others. */
  private final List<Piece> scalePieces;

  private final IntConsumer runShard = this::runShard;
  private final IntConsumer addPiece = this::addPiece;
  private final IntConsumer finishPiece = this::finishPiece;
  private final IntConsumer visitPiece = this::visitPiece;
  private Consumer<Piece> visitor = _ -> {};
  private int rows;
  private int shards;

  /** For a lone network with dense inputs, and batches of about that many rows. */
  public Backpropagation(Parameters parameters, Loss loss, int batchRows, Workers workers) {
    this(
        parameters,
        loss,
        new Workload(batchRows, parameters.architecture().inputs(), true),
        workers);
  }

  /** For that workload, on as many of the workers as pay off. */
  public Backpropagation(Parameters parameters, Loss loss, Workload workload, Workers workers) {
    this.parameters = parameters;
    Architecture architecture = parameters.architecture();
    crew = new Crew(workers, workload.threads(architecture));
    capacity = workload.chunkRows(architecture);
    passes = new Pass[workload.shards(architecture)];
    Crew inner = passes.length == 1 ? crew : crew.alone();
    Arrays.setAll(passes, _ -> new Pass(parameters, loss, workload, inner));
    losses = new double[passes.length];
    int evenShare = parameters.learnedLength() / (PIECES_PER_THREAD * inner.size());
    Map<Boolean, List<Piece>> byKind =
        parameters
            .pieces(inner.size() == 1 ? MAX_PIECE_CELLS : Math.clamp(evenShare, 1, MAX_PIECE_CELLS))
            .stream()
            .collect(partitioningBy(piece -> piece.tensor().kind() == Tensor.Kind.INPUT_SCALES));
    pieces = requireNonNull(byKind.get(false));
    scalePieces = requireNonNull(byKind.get(true));
  }

  /** The network. */
  public Parameters parameters() {
    return parameters;
  }

  /** The threads, which help only within {@link Crew#repeat}. */
  public Crew crew() {
    return crew;
  }

  /** The latest gradient, laid out as the parameters are. */
  public float[] gradient() {
    return passes[0].gradient();
  }

  /**
   * Sets what varies from step to step.
   *
   * @param dropout the factor on every dropout rate
   * @param seed decides which units drop out
   * @param recency the weight of the batch in the running statistics of batch normalisation
   */
  public void prepare(double dropout, long seed, double recency) {
    for (Pass pass : passes) {
      pass.chunk().dropout = (float) dropout;
      pass.chunk().seed = seed;
      pass.chunk().recency = (float) recency;
    }
  }

  /**
   * Computes the gradient of the present batch's mean loss, with the penalty.
   *
   * @param then gets each piece as soon as its gradient is ready, and may change its parameters
   * @return the sum of the rows' weighted losses, which the batch is told too
   */
  public double differentiate(Batches batch, Consumer<Piece> then) {
    double loss = run(batch, true);
    visitor = then;
    crew.run(pieces.size(), finishPiece);
    scalePieces.forEach(then);
    return loss;
  }

  /** Predicts the present batch, tells it the guesses and the summed loss, and gives that. */
  public double score(Batches batch) {
    return run(batch, false);
  }

  /** Does so for each batch that remains. */
  public void scoreAll(Batches batches) {
    while (batches.next()) {
      score(batches);
    }
  }

  /** Hands each piece of the parameters to one of the threads. */
  public void forEachPiece(Consumer<Piece> action) {
    visitor = action;
    crew.run(pieces.size(), visitPiece);
    scalePieces.forEach(action);
  }

  private double run(Batches batch, boolean learns) {
    rows = batch.size();
    shards = Math.min(passes.length, Math.ceilDiv(rows, Workload.MIN_SHARD_ROWS));
    for (Pass pass : passes) {
      pass.chunk().batch = batch;
      pass.chunk().learns = learns;
    }
    crew.run(shards, runShard);
    double loss = 0;
    for (int shard = 0; shard < shards; shard++) {
      loss += losses[shard];
    }
    batch.addLoss(loss);
    return loss;
  }

  /** A lone pass leaves the gradient of its last chunk to {@link #finishPiece}. */
  private void runShard(int shard) {
    Pass pass = passes[shard];
    Chunk chunk = pass.chunk();
    int start = (int) ((long) rows * shard / shards);
    int end = (int) ((long) rows * (shard + 1) / shards);
    double loss = 0;
    chunk.first = start;
    for (int chunks = Math.ceilDiv(end - start, capacity); chunks > 0; chunks--) {
      chunk.rows = Math.ceilDiv(end - chunk.first, chunks);
      loss += pass.run();
      if (passes.length == 1 && chunks == 1) {
        break;
      }
      if (chunk.learns && passes.length == 1) {
        crew.run(pieces.size(), addPiece);
      } else if (chunk.learns) {
        for (int piece = 0; piece < pieces.size(); piece++) {
          pass.differentiate(pieces.get(piece), chunk.first > start);
        }
      }
      chunk.first += chunk.rows;
    }
    losses[shard] = loss;
  }

  private void addPiece(int index) {
    passes[0].differentiate(pieces.get(index), passes[0].chunk().first > 0);
  }

  private void finishPiece(int index) {
    Piece piece = pieces.get(index);
    float[] gradient = gradient();
    if (passes.length == 1) {
      addPiece(index);
    }
    for (int shard = 1; shard < shards; shard++) {
      Spans.combine(gradient, 1, passes[shard].gradient(), 1, gradient, piece.from(), piece.to());
    }
    parameters.differentiateScales(piece, gradient);
    parameters.penalise(piece, gradient, rows);
    visitor.accept(piece);
  }

  private void visitPiece(int index) {
    visitor.accept(pieces.get(index));
  }
}
