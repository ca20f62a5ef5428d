package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Cloud;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.Grouping;
import dev.opflow.evaluate.explore.group.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Chooses the rows to draw where there are too many. The sample is spread over the whole table. It
 * holds the extremes of each axis, and some rows of even the smallest colour, since those are what
 * people look for.
 */
record Sampler(Scene scene, List<Dimension> dimensions, Grouping colors) {
  private static final int LEAST_PER_COLOR = 30;

  /** A row is drawn if it has a place on this many of the axes. */
  private static final int LEAST_AXES = 2;

  /** The colour of each row of a batch (-1 if it cannot be drawn), and its extremes. */
  private record Survey(int[] colors, List<Extreme> least, List<Extreme> greatest) {}

  private record Extreme(double position, long row) {}

  /** At most that many rows. A notice tells if they are a sample. */
  Cloud draw(int limit) {
    List<Survey> surveys = surveys(scene.table(), dimensions, colors);
    long[] sizes = new long[colors.count()];
    for (Survey survey : surveys) {
      for (int color : survey.colors()) {
        if (color >= 0) {
          sizes[color]++;
        }
      }
    }
    long drawable = LongStream.of(sizes).sum();
    long[] extremes = drawable > limit ? extremes(surveys) : new long[0];
    long[] rows =
        LongStream.concat(LongStream.of(extremes), rows(surveys, sizes, limit - extremes.length))
            .sorted()
            .distinct()
            .toArray();
    if (rows.length < drawable) {
      scene
          .context()
          .notice(
              "The chart shows a sample of %s out of %s. A selection covers them all."
                  .formatted(Wording.count(rows.length, "row"), Wording.count(drawable, "row")));
    }
    return cloud(Pieces.take(scene.table(), rows), drawable);
  }

  private static List<Survey> surveys(Table table, List<Dimension> dimensions, Grouping colors) {
    return table.perBatch(batch -> survey(batch, dimensions, colors));
  }

  private static Survey survey(Batch batch, List<Dimension> dimensions, Grouping colors) {
    List<double[]> positions =
        dimensions.stream().map(axis -> axis.placing().apply(batch)).toList();
    int[] placed = new int[batch.rowCount()];
    for (double[] along : positions) {
      for (int row = 0; row < along.length; row++) {
        placed[row] += Double.isFinite(along[row]) ? 1 : 0;
      }
    }
    int[] rowColors = colors.positions(batch);
    for (int row = 0; row < placed.length; row++) {
      rowColors[row] = placed[row] >= LEAST_AXES ? rowColors[row] : -1;
    }
    return new Survey(
        rowColors,
        positions.stream().map(along -> extreme(along, rowColors, -1)).toList(),
        positions.stream().map(along -> extreme(along, rowColors, 1)).toList());
  }

  /** The first drawable row that lies farthest in a direction. */
  private static Extreme extreme(double[] along, int[] rowColors, int direction) {
    double farthest = Double.NEGATIVE_INFINITY;
    int found = -1;
    for (int row = 0; row < along.length; row++) {
      double distance = direction * along[row];
      if (distance > farthest && rowColors[row] >= 0 && Double.isFinite(distance)) {
        farthest = distance;
        found = row;
      }
    }
    return new Extreme(farthest, found);
  }

  private long[] extremes(List<Survey> surveys) {
    Extreme[] farthest = new Extreme[2 * dimensions.size()];
    Arrays.fill(farthest, new Extreme(Double.NEGATIVE_INFINITY, -1));
    long start = 0;
    for (Survey survey : surveys) {
      for (int end = 0; end < farthest.length; end++) {
        Extreme found = (end % 2 == 0 ? survey.least() : survey.greatest()).get(end / 2);
        if (found.position() > farthest[end].position()) {
          farthest[end] = new Extreme(found.position(), start + found.row());
        }
      }
      start += survey.colors().length;
    }
    return Stream.of(farthest).mapToLong(Extreme::row).filter(row -> row >= 0).toArray();
  }

  private LongStream rows(List<Survey> surveys, long[] sizes, int limit) {
    SplittableRandom random = new SplittableRandom(scene.context().seed());
    int[] quotas = quotas(sizes, limit);
    long[][] wanted = new long[sizes.length][];
    Arrays.setAll(wanted, color -> Pieces.scattered(sizes[color], quotas[color], random));
    long[] seen = new long[sizes.length];
    int[] taken = new int[sizes.length];
    LongStream.Builder rows = LongStream.builder();
    long row = 0;
    for (Survey survey : surveys) {
      for (int color : survey.colors()) {
        if (color >= 0
            && taken[color] < wanted[color].length
            && seen[color]++ == wanted[color][taken[color]]) {
          taken[color]++;
          rows.add(row);
        }
        row++;
      }
    }
    return rows.build();
  }

  /** Each colour's share of the limit, but no less than a floor. The smallest are served first. */
  private static int[] quotas(long[] sizes, int limit) {
    int floor = Math.min(LEAST_PER_COLOR, limit / sizes.length);
    int[] quotas = new int[sizes.length];
    long rowsLeft = LongStream.of(sizes).sum();
    long room = limit;
    for (int color :
        IntStream.range(0, sizes.length)
            .boxed()
            .sorted(Comparator.comparingLong(index -> sizes[index]))
            .toList()) {
      long share = Math.max(floor, room * sizes[color] / Math.max(1, rowsLeft));
      quotas[color] = (int) Math.min(sizes[color], share);
      room -= quotas[color];
      rowsLeft -= sizes[color];
    }
    return quotas;
  }

  private Cloud cloud(Batch rows, long drawable) {
    int[] rowColors = colors.positions(rows);
    List<Cloud.Swarm> swarms = new ArrayList<>();
    for (int color = 0; color < colors.count(); color++) {
      int wanted = color;
      Batch members = rows.where(row -> rowColors[row] == wanted);
      swarms.add(
          new Cloud.Swarm(
              dimensions.stream()
                  .map(axis -> axis.placing().apply(members))
                  .toArray(double[][]::new)));
    }
    return new Cloud(
        dimensions.stream().map(Dimension::axis).toList(),
        colors.axis(),
        swarms,
        scene.subject(List.of()),
        rows.rowCount() < drawable
            ? Optional.of(new Chart.Sample(rows.rowCount(), drawable))
            : Optional.empty());
  }
}
