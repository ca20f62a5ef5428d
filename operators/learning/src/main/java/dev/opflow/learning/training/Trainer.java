package dev.opflow.learning.training;

import dev.opflow.api.Fitting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Trains one network, or several that will be averaged, an epoch at a time. Several advance side by
 * side, so that they share one curve and all have learned something whenever the user stops them.
 */
public final class Trainer {
  private final List<Pupil> pupils;
  private final int maxIterations;
  private final Fitting fitting;
  private final List<Epoch> epochs = new ArrayList<>();

  /** A training that has not begun. */
  public Trainer(List<Pupil> pupils, int maxIterations, Fitting fitting) {
    this.pupils = pupils;
    this.maxIterations = maxIterations;
    this.fitting = fitting;
  }

  /**
   * Trains one epoch, and says whether another is to follow.
   *
   * @throws ProblemException if the training diverges
   */
  public boolean advance() {
    Epoch epoch;
    if (pupils.size() == 1) {
      pupils.getFirst().advance();
      epoch = pupils.getFirst().latest();
    } else {
      advanceAll();
      epoch = Epoch.mean(epochs.size() + 1, pupils.stream().map(Pupil::latest).toList());
    }
    epochs.add(epoch);
    fitting.trace("Training loss", epoch.iteration(), epoch.training().loss());
    if (Double.isFinite(epoch.validation().loss())) {
      fitting.trace("Validation loss", epoch.iteration(), epoch.validation().loss());
    }
    fitting.progress((double) epoch.iteration() / maxIterations);
    return pupils.stream().anyMatch(pupil -> pupil.ending().isEmpty());
  }

  /**
   * Trains any epochs that remain, and leaves each network with the weights for the model.
   *
   * @throws ProblemException if the training diverges
   */
  public History finish() {
    boolean goesOn = pupils.stream().anyMatch(pupil -> pupil.ending().isEmpty());
    while (goesOn) {
      goesOn = advance();
    }
    pupils.forEach(Pupil::finish);
    Pupil longest =
        Collections.max(pupils, Comparator.comparingInt(pupil -> pupil.latest().iteration()));
    return new History(
        List.copyOf(epochs),
        pupils.stream().map(Pupil::bestIteration).toList(),
        longest.ending().orElseThrow());
  }

  /**
   * A network whose few held-back rows happen to be easy would go on until it knew the others by
   * heart, and then drown out the rest. So where those rows are few, all networks' rows judge
   * together.
   */
  private void advanceAll() {
    if (pupils.stream().allMatch(Pupil::hasSmallExam)) {
      List<Pupil> active = pupils.stream().filter(pupil -> pupil.ending().isEmpty()).toList();
      fitting.workers().forEach(active.size(), index -> active.get(index).learn());
      double figure = pupils.stream().mapToDouble(Pupil::monitored).average().orElseThrow();
      active.forEach(pupil -> pupil.conclude(figure));
    } else {
      fitting.workers().forEach(pupils.size(), index -> pupils.get(index).advance());
    }
  }
}
