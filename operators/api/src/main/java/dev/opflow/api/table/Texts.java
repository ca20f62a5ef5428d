package dev.opflow.api.table;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Dictionary-coded text. A code means something in this batch only, so steps and summaries keep
 * texts, never codes. The dictionary has no repeats, but may hold texts that no row uses.
 */
public record Texts(int[] codes, String[] dictionary) implements Values {
  /** The code of a missing cell. */
  public static final int MISSING = -1;

  /** Beyond this many texts for each row, hashing the codes is quicker than an array over them. */
  private static final int MAX_TEXTS_PER_ROW = 16;

  /** Cells with these values; null is missing. */
  public static Texts of(@Nullable String... texts) {
    Dictionary dictionary = new Dictionary();
    int[] codes = new int[texts.length];
    Arrays.setAll(codes, row -> dictionary.codeOf(texts[row]));
    return new Texts(codes, dictionary.entries());
  }

  /** Any cells as the text that shows them. */
  public static Texts from(Values values) {
    return values instanceof Texts texts ? texts : distinctIn(values);
  }

  private static Texts distinctIn(Values values) {
    Distinct distinct = Distinct.of(values);
    return new Texts(
        distinct.codes(),
        IntStream.of(distinct.firstRows()).mapToObj(values::text).toArray(String[]::new));
  }

  @Override
  public ColumnType type() {
    return ColumnType.TEXT;
  }

  @Override
  public int size() {
    return codes.length;
  }

  @Override
  public boolean isMissing(int row) {
    return codes[row] == MISSING;
  }

  @Override
  public int missingCount() {
    int count = 0;
    for (int code : codes) {
      count += code >>> 31; // Without a branch, the loop runs on vectors.
    }
    return count;
  }

  @Override
  public @Nullable String text(int row) {
    return isMissing(row) ? null : dictionary[codes[row]];
  }

  @Override
  public double[] numbers() {
    throw new IllegalStateException("a text column was read as numbers");
  }

  /** Each row's text as a number, asking once per distinct text. A missing cell gives -1. */
  public int[] lookUp(ToIntFunction<String> index) {
    return inProportion().lookUpByCode(index);
  }

  /** The same cells, such that work over the dictionary is not far more than that over the rows. */
  Texts inProportion() {
    return dictionary.length / MAX_TEXTS_PER_ROW > codes.length ? distinctIn(this) : this;
  }

  private int[] lookUpByCode(ToIntFunction<String> index) {
    // Both are by code plus 1, so that gaps cost no branch.
    int[] answers = new int[dictionary.length + 1];
    boolean[] asked = new boolean[dictionary.length + 1];
    answers[0] = MISSING;
    asked[0] = true;
    int[] indexes = new int[codes.length];
    for (int row = 0; row < codes.length; row++) {
      int slot = codes[row] + 1;
      if (!asked[slot]) {
        asked[slot] = true;
        answers[slot] = index.applyAsInt(dictionary[slot - 1]);
      }
      indexes[row] = answers[slot];
    }
    return indexes;
  }

  /**
   * The same cells, with codes that follow from the rows alone: the texts are numbered as they
   * first occur, and there are no others.
   */
  public Texts renumbered() {
    List<String> used = new ArrayList<>();
    int[] newCodes =
        lookUp(
            text -> {
              used.add(text);
              return used.size() - 1;
            });
    return new Texts(newCodes, used.toArray(String[]::new));
  }

  /** Each text replaced by another, or by null for missing. Missing cells stay missing. */
  public Texts map(Function<String, @Nullable String> replacement) {
    Dictionary replaced = new Dictionary();
    return new Texts(lookUp(text -> replaced.codeOf(replacement.apply(text))), replaced.entries());
  }

  @Override
  public Texts take(int[] rows) {
    int[] taken = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      taken[i] = rows[i] < 0 ? MISSING : codes[rows[i]];
    }
    return new Texts(taken, dictionary);
  }

  @Override
  public Texts slice(int start, int end) {
    return new Texts(Arrays.copyOfRange(codes, start, end), dictionary);
  }

  @SuppressWarnings("ReferenceEquality") // Slices of one column share the very same dictionary.
  static Texts join(List<Values> pieces, int size) {
    List<Texts> texts = pieces.stream().map(Texts.class::cast).toList();
    String[] first = texts.getFirst().dictionary;
    IntBuffer joined = IntBuffer.allocate(size);
    if (texts.stream().allMatch(piece -> piece.dictionary == first)) {
      texts.forEach(piece -> joined.put(piece.codes));
      return new Texts(joined.array(), first);
    }
    Dictionary merged = new Dictionary();
    texts.forEach(piece -> joined.put(piece.lookUp(merged::codeOf)));
    return new Texts(joined.array(), merged.entries());
  }
}
