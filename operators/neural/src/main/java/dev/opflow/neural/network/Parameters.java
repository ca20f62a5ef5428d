package dev.opflow.neural.network;

import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Products;
import dev.opflow.neural.kernel.Spans;
import dev.opflow.neural.kernel.Updates;
import dev.opflow.neural.network.Tensor.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** All that a network learns, in one array: first what solvers change, then running statistics. */
public final class Parameters {
  private final Architecture architecture;
  private final List<Tensor> tensors = new ArrayList<>();
  private final List<Tensor> learned;
  private final float[] values;
  private final FloatMatrix[] flipped;

  /** A copy of each layer's weights with a row for each unit, for the backward pass. */
  private final FloatMatrix[] transposes;

  private final float[] scratch = new float[FloatMatrix.COLUMN_UNIT];

  /** A network whose weights and biases are 0, and whose factors and variances are 1. */
  public Parameters(Architecture architecture) {
    this.architecture = architecture;
    int depth = architecture.layers().size();
    if (architecture.scalesInputs()) {
      add(Kind.INPUT_SCALES, 0, 1, architecture.inputs());
    }
    for (int layer = 0; layer < depth; layer++) {
      add(Kind.WEIGHTS, layer, architecture.inputsOf(layer), widthOf(layer));
      add(Kind.BIASES, layer, 1, widthOf(layer));
    }
    addToNormalisedLayers(Kind.GAINS, Kind.SHIFTS);
    learned = List.copyOf(tensors);
    addToNormalisedLayers(Kind.MEANS, Kind.VARIANCES);
    values = new float[tensors.getLast().end()];
    for (Tensor tensor : tensors) {
      if (Set.of(Kind.INPUT_SCALES, Kind.GAINS, Kind.VARIANCES).contains(tensor.kind())) {
        Arrays.fill(values, tensor.offset(), tensor.offset() + tensor.columns(), 1);
      }
    }
    flipped = new FloatMatrix[depth];
    transposes = new FloatMatrix[depth];
    for (int layer = 0; layer < depth; layer++) {
      flipped[layer] = matrix(Kind.WEIGHTS, layer).transposed();
      transposes[layer] =
          passesErrorsBack(layer)
              ? FloatMatrix.of(widthOf(layer), architecture.inputsOf(layer))
              : FloatMatrix.ZEROS;
    }
  }

  /** A network with a copy of these {@link #values}. */
  public static Parameters of(Architecture architecture, float[] values) {
    Parameters parameters = new Parameters(architecture);
    System.arraycopy(values, 0, parameters.values, 0, values.length);
    parameters.changed();
    return parameters;
  }

  /** Draws the weights and biases of the first so many layers. */
  public void draw(int layers, Initialisation initialisation, SplittableRandom random) {
    for (Tensor tensor : learned) {
      if (tensor.layer() < layers
          && (tensor.kind() == Kind.WEIGHTS || tensor.kind() == Kind.BIASES)) {
        FloatMatrix cells = tensor.in(values);
        int inputs = architecture.inputsOf(tensor.layer());
        for (int row = 0; row < tensor.rows(); row++) {
          for (int column = 0; column < tensor.columns(); column++) {
            cells.set(row, column, (float) initialisation.draw(inputs, tensor.columns(), random));
          }
        }
      }
    }
    changed();
  }

  /** The network's shape. */
  public Architecture architecture() {
    return architecture;
  }

  /** The array itself. Whoever writes to it calls {@link #changed} before the next gradient. */
  public float[] values() {
    return values;
  }

  /** The tensors that solvers change. */
  public List<Tensor> learned() {
    return learned;
  }

  /** The length of the part of the array that solvers change, and so of a gradient. */
  public int learnedLength() {
    return learned.getLast().end();
  }

  /** One of a layer's tensors. */
  public Tensor tensor(Kind kind, int layer) {
    return tensors.stream()
        .filter(tensor -> tensor.kind() == kind && tensor.layer() == layer)
        .findFirst()
        .orElseThrow();
  }

  /** A view of one of a layer's tensors. */
  public FloatMatrix matrix(Kind kind, int layer) {
    return tensor(kind, layer).in(values);
  }

  /** Takes note of new values anywhere. */
  public void changed() {
    for (Tensor tensor : learned) {
      transpose(tensor, 0, tensor.rows());
    }
  }

  /** Takes note of new values in one piece. Threads may do so for different pieces at once. */
  public void changed(Piece piece) {
    transpose(piece.tensor(), piece.fromRow(), piece.toRow());
  }

  /** What L1 and L2 add to the summed loss of a batch. */
  public double penalty() {
    double penalty = 0;
    for (Tensor tensor : learned) {
      Architecture.Layer layer = architecture.layers().get(tensor.layer());
      if (tensor.kind() == Kind.WEIGHTS && layer.l2() > 0) {
        penalty +=
            layer.l2() / 2 * Spans.dot(values, values, tensor.offset(), tensor.end(), scratch);
      }
      if (tensor.kind() == Kind.WEIGHTS && layer.l1() > 0) {
        penalty += layer.l1() * sumOfSizes(tensor);
      }
    }
    return penalty;
  }

  /**
   * From a piece of the first weights' gradient, without its penalty, writes that of their inputs'
   * factors. The loss depends on a factor s and its weights w only through their products, so s·∂s
   * = Σ w·∂w. That saves taking each row's errors back through the widest layer.
   */
  void differentiateScales(Piece piece, float[] gradient) {
    Tensor weights = piece.tensor();
    if (!architecture.scalesInputs() || weights.kind() != Kind.WEIGHTS || weights.layer() > 0) {
      return;
    }
    int scales = learned.getFirst().offset();
    float[] sums = new float[FloatMatrix.COLUMN_UNIT];
    for (int input = piece.fromRow(); input < piece.toRow(); input++) {
      double sum =
          Spans.dot(values, gradient, weights.startOf(input), weights.startOf(input + 1), sums);
      float scale = values[scales + input];
      gradient[scales + input] = scale == 0 ? 0 : (float) (sum / scale);
    }
  }

  /** Adds the penalty's part to a piece of the gradient of a batch's mean loss. */
  void penalise(Piece piece, float[] gradient, int rows) {
    if (piece.tensor().kind() != Kind.WEIGHTS) {
      return;
    }
    Architecture.Layer layer = architecture.layers().get(piece.tensor().layer());
    if (layer.l2() > 0) {
      Spans.combine(
          gradient, (float) (layer.l2() / rows), values, 1, gradient, piece.from(), piece.to());
    }
    if (layer.l1() > 0) {
      Updates.addSigns(gradient, values, piece.from(), piece.to(), (float) (layer.l1() / rows));
    }
  }

  /** The learned tensors, cut into pieces of about that many cells. All first halves come first. */
  List<Piece> pieces(int cells) {
    List<Piece> pieces = new ArrayList<>();
    for (Tensor tensor : learned) {
      int count = Math.ceilDiv(tensor.startOf(tensor.rows()) - tensor.offset(), cells);
      int height = FloatMatrix.paddedColumns(Math.ceilDiv(tensor.rows(), count));
      for (int row = 0; row < tensor.rows(); row += height) {
        pieces.add(new Piece(tensor, row, Math.min(tensor.rows(), row + height)));
      }
    }
    pieces.sort(
        Comparator.comparingDouble(
            piece -> (piece.fromRow() + piece.toRow()) / (double) piece.tensor().rows()));
    return List.copyOf(pieces);
  }

  /** Whether a layer lies before this one. */
  boolean passesErrorsBack(int layer) {
    return layer > 0;
  }

  FloatMatrix transposeOf(int layer) {
    return transposes[layer];
  }

  private void transpose(Tensor tensor, int fromRow, int toRow) {
    int layer = tensor.layer();
    if (tensor.kind() == Kind.WEIGHTS && passesErrorsBack(layer)) {
      Products.transpose(flipped[layer], transposes[layer], fromRow, toRow, tensor.columns());
    }
  }

  private double sumOfSizes(Tensor tensor) {
    double sum = 0;
    for (int at = tensor.offset(), end = tensor.end(); at < end; at++) {
      sum += Math.abs(values[at]);
    }
    return sum;
  }

  private int widthOf(int layer) {
    return architecture.layers().get(layer).width();
  }

  private void addToNormalisedLayers(Kind first, Kind second) {
    for (int layer = 0; layer < architecture.layers().size(); layer++) {
      if (architecture.layers().get(layer).normalises()) {
        add(first, layer, 1, widthOf(layer));
        add(second, layer, 1, widthOf(layer));
      }
    }
  }

  private void add(Kind kind, int layer, int rows, int columns) {
    tensors.add(
        new Tensor(kind, layer, tensors.isEmpty() ? 0 : tensors.getLast().end(), rows, columns));
  }
}
