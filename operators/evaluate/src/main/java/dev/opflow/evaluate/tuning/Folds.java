package dev.opflow.evaluate.tuning;

import dev.opflow.api.Feedback;
import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Division;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Wording;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Divides the rows that are not for testing into folds, by the same rule as the flow's split. */
final class Folds {
  /** The fold of the flow's own test rows, which take no part. */
  private static final int ASIDE = Integer.MAX_VALUE;

  private static final String[] PARTS = {Part.TRAIN.toString(), Part.TEST.toString()};
  private static final int TRAIN = 0;
  private static final int TEST = 1;

  private final int count;
  private final Division division;
  private final int[] foldOfRow;

  /** A training on a share of the rows takes those whose rank is below that share. */
  private final double[] rankOfRow;

  private Folds(int count, Division division, int[] foldOfRow, double[] rankOfRow) {
    this.count = count;
    this.division = division;
    this.foldOfRow = foldOfRow;
    this.rankOfRow = rankOfRow;
  }

  /**
   * Draws that many folds of a recipe's rows.
   *
   * @throws ProblemException if there are too few rows, groups or times
   */
  static Folds draw(Recipe recipe, Signature signature, int count, Fitting fitting) {
    Table table = recipe.rows();
    Batch all = table.whole();
    int[] usable = nonTestRows(table.schema(), all);
    if (usable.length < count) {
      throw tooFew(count, Wording.count(usable.length, "row") + " outside the test part");
    }
    fitting.workers().checkCancelled();
    Batch rows = all.take(usable);
    Division division = recipe.division();
    SplittableRandom random = new SplittableRandom(recipe.seed());
    Deck deck = Deck.of(table.schema(), rows, signature, division, random);
    fitting.workers().checkCancelled();
    int[] folds = deal(rows, division, deck, count, random, fitting);
    deck.noteRareClasses(count, fitting);
    fitting.workers().checkCancelled();
    double[] ranks = deck.ranks(2 * count);
    int[] foldOfRow = new int[all.rowCount()];
    double[] rankOfRow = new double[all.rowCount()];
    Arrays.fill(foldOfRow, ASIDE);
    for (int index = 0; index < usable.length; index++) {
      foldOfRow[usable[index]] = folds[index];
      rankOfRow[usable[index]] = ranks[index];
    }
    return new Folds(count, division, foldOfRow, rankOfRow);
  }

  private static int[] deal(
      Batch rows,
      Division division,
      Deck deck,
      int count,
      SplittableRandom random,
      Feedback feedback) {
    if (division.time().isPresent()) {
      feedback.notice(
          "The folds follow the order of \"%s\": each is predicted from the rows before it. The earliest rows only train."
              .formatted(division.time().get()));
      return TimeFolds.cut(rows, division.time().get(), count);
    }
    if (division.group().isPresent()) {
      feedback.notice(
          "Rows with the same \"%s\" stay in one fold, as in the split."
              .formatted(division.group().get()));
      return GroupFolds.deal(rows, division.group().get(), deck, count, random);
    }
    return deck.deal(count);
  }

  static ProblemException tooFew(int count, String available) {
    return new ProblemException(
        "folds",
        "%d folds cannot be made from %s. Choose fewer folds.".formatted(count, available));
  }

  int count() {
    return count;
  }

  /** The places of the rows that a fold holds out. */
  int[] rowsOf(int fold) {
    return IntStream.range(0, foldOfRow.length).filter(row -> foldOfRow[row] == fold).toArray();
  }

  /** The number of rows that the first fold trains on, which in time order is the least. */
  long trainingRows() {
    return IntStream.of(foldOfRow).filter(other -> trains(other, 0)).count();
  }

  /**
   * Each row's part while a fold is held out. That is marked as the test part, so that not even
   * early stopping sees it.
   *
   * @param share of the training rows, to use
   */
  Texts parts(int fold, double share) {
    int[] codes = new int[foldOfRow.length];
    for (int row = 0; row < codes.length; row++) {
      boolean trains = trains(foldOfRow[row], fold) && rankOfRow[row] < share;
      codes[row] = foldOfRow[row] == fold ? TEST : trains ? TRAIN : Texts.MISSING;
    }
    return new Texts(codes, PARTS);
  }

  private boolean trains(int fold, int heldOut) {
    return division.time().isPresent() ? fold < heldOut : fold != heldOut && fold != ASIDE;
  }

  private static int[] nonTestRows(Schema schema, Batch rows) {
    IntStream all = IntStream.range(0, rows.rowCount());
    return schema
        .find(Role.PART)
        .map(part -> rows.values(part.name()))
        .map(parts -> all.filter(row -> !PARTS[TEST].equals(parts.text(row))))
        .orElse(all)
        .toArray();
  }
}
