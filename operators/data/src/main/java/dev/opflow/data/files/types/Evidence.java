package dev.opflow.data.files.types;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Values;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.shape.Cells;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the blocks so far show about one column: which readings are left, and why the rest fell. */
final class Evidence {
  private final String name;
  private final boolean isUnnamed;
  private final Leeway leeway;
  private final EnumSet<Reading> candidates;
  private final Map<Reading, Example> misfits = new EnumMap<>(Reading.class);

  /** By block; null where a block lacks the column or none of the candidates fitted. */
  private final List<@Nullable Piece> pieces = new ArrayList<>();

  private final BitSet blocks = new BitSet();

  /** The evidence for a column that first appears in this block. */
  Evidence(Block block, int column, TypeOptions options) {
    this.name = block.names().get(column);
    this.isUnnamed = block.unnamed().contains(name);
    this.candidates = options.readings(name, block.provenance().habit());
    this.leeway =
        options.types().containsKey(new ColumnName(name))
            ? Leeway.STATED
            : Leeway.of(block.cells(), column);
  }

  private Evidence(Evidence other) {
    this.name = other.name;
    this.isUnnamed = other.isUnnamed;
    this.leeway = other.leeway;
    this.candidates = other.candidates.clone();
    this.misfits.putAll(other.misfits);
  }

  /** A copy that knows which readings have fallen, and has no blocks. */
  Evidence afresh() {
    return new Evidence(this);
  }

  /** A copy that has all blocks as one, and no values. */
  Evidence condensed() {
    Evidence condensed = afresh();
    boolean isSettled = !isHopeless() && lastStaleBlock() < 0;
    condensed.add(
        0,
        isSettled
            ? pieces().map(Piece::withoutValues).reduce(Piece::followedBy).orElse(null)
            : null,
        Map.of());
    return condensed;
  }

  /** Adds a part's {@link #condensed} evidence as one block. It is void if it took other leeway. */
  void add(int part, Evidence condensed) {
    if (leeway.equals(condensed.leeway)) {
      add(part, condensed.pieces.getFirst(), condensed.misfits);
    } else {
      add(part, null, Map.of());
    }
  }

  String name() {
    return name;
  }

  boolean isStated() {
    return leeway.isStated();
  }

  /** Whether the column has neither a name nor a value, like those that spreadsheets leave over. */
  boolean isVoid() {
    return isUnnamed && reading() == Reading.NOTHING && pieces().allMatch(Piece::isBlank);
  }

  /** Whether no reading fits, which can only be if the type is stated. */
  boolean isHopeless() {
    return candidates.isEmpty();
  }

  /** The narrowest reading that no cell has refuted. */
  Reading reading() {
    return candidates.iterator().next();
  }

  /** The widest unrefuted reading that would give the same cells other values. */
  Optional<Reading> rival() {
    return rivalOf(reading());
  }

  /**
   * Converts cells by the first candidate that fits them, and also tests its rival. Any thread may
   * call this while none is adding evidence.
   */
  @Nullable Piece examine(ColumnCells cells) {
    for (Reading reading : candidates) {
      Piece piece = cells.convert(reading, leeway);
      if (piece != null) {
        rivalOf(reading).ifPresent(rival -> cells.convert(rival, leeway));
        return piece;
      }
    }
    return null;
  }

  /** Adds what examining a block gave. */
  void add(int block, @Nullable Piece piece, Map<Reading, Example> refuted) {
    while (pieces.size() <= block) {
      pieces.add(null);
    }
    // Without values most pieces are alike, and sharing them keeps a survey of any file small.
    Piece before = block == 0 ? null : pieces.get(block - 1);
    pieces.set(block, Objects.equals(before, piece) ? before : piece);
    blocks.set(block);
    refuted.forEach(
        (reading, misfit) -> {
          misfits.merge(
              reading, misfit, BinaryOperator.minBy(Comparator.comparingLong(Example::position)));
          candidates.remove(reading);
          // What is no number in a convention is no integer in it either.
          if (reading == Reading.NUMBER_COMMA) {
            candidates.remove(Reading.INTEGER_COMMA);
          } else if (reading == Reading.TIMESTAMP_MONTH_FIRST) {
            candidates.remove(Reading.DATE_MONTH_FIRST);
          }
        });
  }

  /** Whether any block has had the column. */
  boolean hasBlocks() {
    return !blocks.isEmpty();
  }

  /** Settles a doubt. */
  void exclude(Convention convention) {
    candidates.removeIf(reading -> reading.convention() == convention);
  }

  /** Whether a block has yet to be converted by the present reading. */
  boolean needs(int block) {
    Piece piece = block < pieces.size() ? pieces.get(block) : null;
    return piece == null || piece.reading() != reading();
  }

  /** The blocks that were converted by a reading that has fallen since. */
  IntStream staleBlocks() {
    return blocks.stream().filter(this::needs);
  }

  /** The last of the {@link #staleBlocks}, or -1. */
  int lastStaleBlock() {
    return staleBlocks().max().orElse(-1);
  }

  /** A block's cells, which are all missing if it lacks the column. */
  HeldValues values(int block, int rowCount) {
    Piece piece = block < pieces.size() ? pieces.get(block) : null;
    return piece == null ? HeldValues.of(missing(rowCount)) : requireNonNull(piece.values());
  }

  /** That many missing cells. */
  Values missing(int rowCount) {
    return Cells.missing(reading().type(), rowCount);
  }

  Stream<Piece> pieces() {
    return pieces.stream().filter(Objects::nonNull);
  }

  /** The first cell that refuted a reading. */
  Optional<Example> misfit(Reading reading) {
    return Optional.ofNullable(misfits.get(reading));
  }

  /** Of some refuted readings, the one that lasted longest. */
  Optional<Reading> longestLasting(Predicate<Reading> among) {
    return misfits.entrySet().stream()
        .filter(misfit -> among.test(misfit.getKey()))
        .max(Comparator.comparingLong(misfit -> misfit.getValue().position()))
        .map(Map.Entry::getKey);
  }

  private Optional<Reading> rivalOf(Reading reading) {
    Convention convention = reading.convention();
    if (convention != Convention.POINT && convention != Convention.DAY_FIRST) {
      return Optional.empty();
    }
    return candidates.stream()
        .filter(other -> other.convention() == convention.rival())
        .reduce((_, wider) -> wider);
  }
}
