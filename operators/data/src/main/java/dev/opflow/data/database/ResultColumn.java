package dev.opflow.data.database;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.shape.Cells;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects one column of a result, in the narrowest of our types that holds all its values. */
final class ResultColumn {
  /** Boxed cells are turned into arrays while they are still in the processor's cache. */
  private static final int BLOCK_ROWS = 1_024;

  private static final int EXACT_DIGITS = 15;

  /** PostgreSQL's driver gives the last year that Java has for "infinity". */
  private static final int LAST_YEAR = 290_000;

  private final String name;
  private final DeclaredType declared;
  private final List<Values> blocks = new ArrayList<>();
  private final List<@Nullable Object> pending = new ArrayList<>();
  private long rounded;

  ResultColumn(String name, DeclaredType declared) {
    this.name = name;
    this.declared = declared;
  }

  String name() {
    return name;
  }

  DeclaredType declared() {
    return declared;
  }

  void add(ResultSet row, int place) throws SQLException {
    pending.add(plain(declared.getter().get(row, place)));
    if (pending.size() == BLOCK_ROWS) {
      flush();
    }
  }

  /** The cells, in at least one block. All blocks are of one type. */
  List<Values> finish(Feedback feedback) {
    flush();
    List<Values> settled = asDeclared(inOneType());
    ColumnType type = settled.getFirst().type();
    if (type == ColumnType.TEXT && declared.nearest() != ColumnType.TEXT) {
      feedback.notice(
          "The column \"%s\" is read as text, since the type %s cannot hold all its values exactly."
              .formatted(name, declared.nearest()));
    }
    if (rounded > 0) {
      feedback.notice(
          "The column \"%s\" has %s with more digits than a number holds, which are rounded to about 16. To keep them all, cast it to text in a query."
              .formatted(name, Wording.count(rounded, "value")));
    }
    return settled;
  }

  /** The cell as a Long, Double, Boolean, LocalDate, LocalDateTime or String. */
  private @Nullable Object plain(@Nullable Object cell) {
    return switch (cell) {
      case null -> null;
      case Double _, String _, Boolean _ -> cell;
      case Long whole -> whole == Longs.MISSING ? whole.toString() : whole;
      case Integer _, Short _, Byte _ -> ((Number) cell).longValue();
      case Float single -> Double.valueOf(single.toString()); // 0.1, and not 0.10000000149.
      case BigInteger whole -> plain(new BigDecimal(whole));
      case BigDecimal decimal -> plain(decimal);
      case LocalDate date when Math.abs(date.getYear()) > LAST_YEAR -> infinity(date.getYear());
      case LocalDateTime time when Math.abs(time.getYear()) > LAST_YEAR -> infinity(time.getYear());
      case LocalDate _, LocalDateTime _ -> cell;
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      default -> cell.toString();
    };
  }

  private Object plain(BigDecimal decimal) {
    if (decimal.scale() <= 0) {
      BigInteger whole = decimal.toBigInteger();
      return whole.abs().bitLength() < Long.SIZE ? (Object) whole.longValue() : whole.toString();
    }
    double number = decimal.doubleValue();
    if (!Double.isFinite(number)) {
      return decimal.toPlainString();
    }
    if (decimal.precision() > EXACT_DIGITS && BigDecimal.valueOf(number).compareTo(decimal) != 0) {
      rounded++;
    }
    return number;
  }

  private static String infinity(int year) {
    return year < 0 ? "-infinity" : "infinity";
  }

  private void flush() {
    blocks.add(Boxes.unbox(pending, declared.nearest()));
    pending.clear();
  }

  private List<Values> inOneType() {
    List<Values> filled =
        blocks.stream().filter(block -> block.missingCount() < block.size()).toList();
    ColumnType type =
        filled.stream()
            .map(Values::type)
            .reduce((one, other) -> Cells.commonType(one, other).orElse(ColumnType.TEXT))
            .orElse(declared.nearest());
    return attempt(block -> widen(block, type))
        .orElseGet(() -> blocks.stream().map(block -> widen(block, ColumnType.TEXT)).toList());
  }

  private Values widen(Values block, ColumnType type) {
    if (block.type() != type && block.missingCount() == block.size()) {
      return Cells.missing(type, block.size());
    }
    return type == ColumnType.TEXT ? Texts.from(block) : Cells.widen(name, block, type);
  }

  /** SQLite's dates and truth values become what they were declared as, if all of them can. */
  private List<Values> asDeclared(List<Values> found) {
    ColumnType wanted = declared.nearest();
    ColumnType type = found.getFirst().type();
    if (type == ColumnType.TEXT && Cells.isTime(wanted)) {
      return attempt(block -> respell(block, wanted, text -> text.replace(' ', 'T'))).orElse(found);
    } else if (type == ColumnType.INTEGER && wanted == ColumnType.BOOLEAN) {
      return attempt(
              block ->
                  respell(
                      block,
                      wanted,
                      text -> Map.of("0", "false", "1", "true").getOrDefault(text, text)))
          .orElse(found);
    }
    return found;
  }

  private static Values respell(Values block, ColumnType type, UnaryOperator<String> spelling) {
    Texts texts = Texts.from(block);
    return Values.parse(type, Stream.of(texts.dictionary()).map(spelling).toList())
        .take(texts.codes());
  }

  private Optional<List<Values>> attempt(UnaryOperator<Values> conversion) {
    try {
      return Optional.of(blocks.stream().map(conversion).toList());
    } catch (ProblemException _) {
      return Optional.empty();
    }
  }
}
