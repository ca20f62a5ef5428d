package dev.opflow.learning.report;

import dev.opflow.api.view.Metrics;
import java.util.ArrayList;
import java.util.List;

/** A few named figures about a model, collected for a view. */
public final class Figures {
  private final String title;
  private final List<Metrics.Metric> metrics = new ArrayList<>();

  private Figures(String title) {
    this.title = title;
  }

  /** No figures yet. */
  public static Figures of(String title) {
    return new Figures(title);
  }

  /** Adds a figure. */
  public Figures with(String name, double value) {
    metrics.add(new Metrics.Metric(name, new double[] {value}));
    return this;
  }

  /** The figures in one column. */
  public Metrics view() {
    return new Metrics(title, List.of(""), List.copyOf(metrics));
  }
}
