package dev.opflow.evaluate.explain;

import dev.opflow.api.model.Input;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Regions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A grid over two inputs, on which all the others have their typical values. */
record Plane(Probe probe, Input across, Input up) {
  private static final int CELLS_A_SIDE = 100;

  /** A cell is a whole row for the model, so the cells of a wide one would not fit all at once. */
  private static final int LINES_AT_ONCE = 10;

  /** The grid leaves out this share of extreme rows at either end, and then adds a margin. */
  private static final double OUTLIERS = 0.01;

  private static final double MARGIN = 0.1;

  /** The model's answer in each cell, under these dots. */
  Regions regions(Regions.Dots dots) {
    double[] x = centres(across);
    double[] y = centres(up);
    double[] classes = new double[x.length * y.length];
    double[] leading = new double[classes.length];
    List<double[][]> bands = answers(within(across, x), within(up, y));
    int cell = 0;
    for (double[][] answers : bands) {
      int[] decided = probe.decide(answers);
      for (int row = 0; row < decided.length; row++, cell++) {
        classes[cell] = decided[row];
        leading[cell] = answers[decided[row]][row];
      }
    }
    List<String> names = probe.model().classes().names();
    return names.isEmpty()
        ? new Regions(
            "Predictions", across.name(), up.name(), x, y, names, leading, new double[0], dots)
        : new Regions(
            "Decision boundary", across.name(), up.name(), x, y, names, classes, leading, dots);
  }

  /** For each band of lines, the answers in its cells, which go along x first. */
  private List<double[][]> answers(Values x, Values y) {
    int count = LINES_AT_ONCE * CELLS_A_SIDE;
    int[] same = new int[count];
    Map<String, Values> cells = new LinkedHashMap<>();
    probe.inputs().forEach(input -> cells.put(input.name(), input.typical().take(same)));
    cells.put(
        across.name(),
        x.take(IntStream.range(0, count).map(cell -> cell % CELLS_A_SIDE).toArray()));
    Experiment band = new Experiment(probe, Batch.of(count, cells));
    int[] lines = IntStream.range(0, count).map(cell -> cell / CELLS_A_SIDE).toArray();
    List<Values> heights =
        IntStream.iterate(0, first -> first < CELLS_A_SIDE, first -> first + LINES_AT_ONCE)
            .mapToObj(first -> y.slice(first, first + LINES_AT_ONCE).take(lines))
            .toList();
    return probe.workers().map(heights, own -> band.answersWith(up, own));
  }

  private static double[] centres(Input input) {
    double trim = input.numberAt(OUTLIERS) < input.numberAt(1 - OUTLIERS) ? OUTLIERS : 0;
    double span = input.numberAt(1 - trim) - input.numberAt(trim);
    double start = input.numberAt(trim) - MARGIN * span;
    double width = (1 + 2 * MARGIN) * span / CELLS_A_SIDE;
    return IntStream.range(0, CELLS_A_SIDE)
        .mapToDouble(cell -> start + (cell + 0.5) * width)
        .toArray();
  }

  /** A column that was never negative stays so. */
  private static Values within(Input input, double[] numbers) {
    double least = input.numberAt(0);
    return input.cells(
        DoubleStream.of(numbers)
            .map(number -> number <= 0 && least >= 0 ? least : number)
            .toArray());
  }
}
