package dev.opflow.engine.models;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Task;
import dev.opflow.api.plain.Formerly;
import dev.opflow.api.plain.IfAbsent;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.codec.Codec;
import java.util.List;
import java.util.stream.DoubleStream;

/** One operator as three of its releases have it. */
final class Releases {
  private Releases() {}

  /** What the releases have in common. */
  abstract static class Weigher implements Operator<Weigher.Settings> {
    public record Settings() {}

    @Override
    public void plan(Settings settings, Planning planning) {}

    @Override
    public void run(Settings settings, Context context) {}
  }

  @Describe(id = "weigh", title = "Weigh", category = Category.LEARN)
  static final class First extends Weigher {
    enum Unit {
      GRAM
    }

    record Weights(double[] factors, int[] places, Unit unit) implements Predictor {
      @Override
      public double[][] predict(Batch features) {
        return new double[][] {
          DoubleStream.of(features.values("x").numbers()).map(x -> x * factors[0]).toArray()
        };
      }
    }
  }

  /** Renames all that can be renamed, and adds a component. */
  @Describe(id = "weigh", title = "Weigh", category = Category.LEARN, version = 2)
  static final class Second extends Weigher {
    enum Measure {
      OUNCE,
      @Formerly("GRAM")
      GRAMS
    }

    @Formerly("Weights")
    record Scales(
        @IfAbsent("0.5") double tare,
        @Formerly("factors") double[] gains,
        int[] places,
        Measure unit)
        implements Predictor {
      @Override
      public double[][] predict(Batch features) {
        return new double[][] {new double[features.rowCount()]};
      }
    }
  }

  /** Drops a component, which no release may do. */
  @Describe(id = "weigh", title = "Weigh", category = Category.LEARN)
  static final class Careless extends Weigher {
    record Weights(double[] factors, int[] places) implements Predictor {
      @Override
      public double[][] predict(Batch features) {
        return new double[][] {new double[features.rowCount()]};
      }
    }
  }

  static ModelFiles files(Operator<?>... installed) {
    Codec codec = new Codec(new Catalog(List.of(installed)));
    return new ModelFiles(() -> codec);
  }

  static Model model(Predictor predictor) {
    Signature signature =
        new Signature(
            Task.NUMBERS,
            Column.of("y", ColumnType.NUMBER),
            List.of(Column.of("x", ColumnType.NUMBER)));
    return new Model(signature, new Classes(ColumnType.NUMBER, List.of()), predictor);
  }

  static Model model(double factor) {
    return model(new First.Weights(new double[] {factor}, new int[] {1, 2}, First.Unit.GRAM));
  }

  static double factorOf(Model model) {
    return ((First.Weights) model.predictor()).factors()[0];
  }
}
