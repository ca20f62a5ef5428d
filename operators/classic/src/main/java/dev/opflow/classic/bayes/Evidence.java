package dev.opflow.classic.bayes;

import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Units;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.encoding.Standardised;
import java.util.Arrays;

/** How likely each class makes a column's values. A cell that says nothing is passed over. */
public sealed interface Evidence {
  /** Adds each class's log likelihood of the cells from the start on. */
  void addTo(double[][] logs, double[] cells, int start);

  /** What is typical of a class, for people. */
  String describe(int ofClass, Units units);

  /** A normal distribution of the scaled number for each class. */
  record Bells(Standardised scaling, double[] means, double[] variances) implements Evidence {
    static Bells fit(Sample sample, Standardised scaling, double[] cells, double floor) {
      int classes = sample.classes().count();
      double[] totals = new double[classes];
      double[] means = new double[classes];
      double[] variances = new double[classes];
      double[] targets = sample.targets();
      double[] weights = sample.weights();
      for (int row = 0, rows = sample.examples().fitCount(); row < rows; row++) {
        if (Double.isFinite(cells[row])) {
          int index = (int) targets[row];
          double scaled = Cells.scale(cells[row], scaling);
          totals[index] += weights[row];
          means[index] += weights[row] * scaled;
          variances[index] += weights[row] * scaled * scaled;
        }
      }
      for (int index = 0; index < classes; index++) {
        if (totals[index] > 0) {
          means[index] /= totals[index];
          variances[index] =
              Math.max(0, variances[index] / totals[index] - means[index] * means[index]) + floor;
        } else {
          variances[index] = Math.signum(scaling.factor()) + floor; // That of all rows.
        }
      }
      return new Bells(scaling, means, variances);
    }

    @Override
    public void addTo(double[][] logs, double[] cells, int start) {
      double[] scaled = new double[logs[0].length];
      double[] known = new double[scaled.length];
      Cells.scale(cells, start, scaled.length, scaling, scaled, 0);
      for (int row = 0; row < scaled.length; row++) {
        known[row] = Double.isFinite(cells[start + row]) ? 1 : 0;
      }
      for (int index = 0; index < logs.length; index++) {
        double[] ofClass = logs[index];
        double mean = means[index];
        double steepness = 0.5 / variances[index];
        double width = 0.5 * Math.log(variances[index]);
        for (int row = 0; row < scaled.length; row++) {
          double distance = scaled[row] - mean;
          ofClass[row] -= known[row] * (distance * distance * steepness + width);
        }
      }
    }

    @Override
    public String describe(int ofClass, Units units) {
      double mean = Units.unscale(means[ofClass], scaling);
      return scaling.factor() > 0 && units.typeOf(scaling.column()).isNumeric()
          ? Units.withSpread(mean, Math.sqrt(variances[ofClass]) / scaling.factor())
          : units.spell(scaling.column(), mean);
    }
  }

  /** For each class, the logarithm of the smoothed share of each of a text's inputs. */
  record Shares(OneHot text, double[][] logShares) implements Evidence {
    static Shares fit(Sample sample, OneHot text, double[] cells, double smoothing) {
      double[][] counts = new double[sample.classes().count()][text.width()];
      for (int row = 0, rows = sample.examples().fitCount(); row < rows; row++) {
        int input = Cells.inputOf(cells[row], text);
        if (input >= 0) {
          counts[(int) sample.targets()[row]][input] += sample.weights()[row];
        }
      }
      for (double[] ofClass : counts) {
        double total = Arrays.stream(ofClass).sum() + smoothing * ofClass.length;
        Arrays.setAll(ofClass, input -> Math.log((ofClass[input] + smoothing) / total));
      }
      return new Shares(text, counts);
    }

    @Override
    public void addTo(double[][] logs, double[] cells, int start) {
      for (int row = 0; row < logs[0].length; row++) {
        int input = Cells.inputOf(cells[start + row], text);
        for (int index = 0; index < logs.length && input >= 0; index++) {
          logs[index][row] += logShares[index][input];
        }
      }
    }

    @Override
    public String describe(int ofClass, Units units) {
      return Units.commonest(text, Arrays.stream(logShares[ofClass]).map(Math::exp).toArray(), 0);
    }
  }
}
