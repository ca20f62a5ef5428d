package dev.opflow.api.memory;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.lang.ref.WeakReference;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One column of one batch, shared by all batches that have it. The cells are on the heap while
 * {@link Memory} has room, and are otherwise read from disk, or derived again, when they are
 * needed.
 */
public final class HeldValues {
  /** Fewer cells than this are not worth the keeping of accounts. */
  private static final int MIN_ROWS_COUNTED = 64;

  private static final int MAX_ROWS_PICKED = 4_096;
  private static final int BYTES_OF_A_STRING = 48;

  /** Guards the changes of state. Nothing that could wait for other cells is done under it. */
  private final Object state = new Object();

  private volatile @Nullable Values onHeap;

  /** How to get the cells again: by deriving them from others, or from disk. */
  private volatile @Nullable Supplier<Values> source;

  /** Cells that have left the heap, for as long as the collector spares them. */
  private volatile @Nullable WeakReference<Values> lastSeen;

  private boolean isDerived;
  private int missingCount = -1;
  private volatile @Nullable ColumnType type;

  private HeldValues() {}

  /** Holds these cells. */
  public static HeldValues of(Values values) {
    HeldValues held = new HeldValues();
    held.keep(values);
    return held;
  }

  /** Cells that are derived only once someone reads them. */
  public static HeldValues derived(Supplier<Values> derivation) {
    HeldValues held = new HeldValues();
    held.source = derivation;
    held.isDerived = true;
    return held;
  }

  /** A dictionary with more texts than rows is shared with other batches, and stays on the heap. */
  public static boolean sharesDictionary(Texts texts) {
    return texts.dictionary().length > texts.size();
  }

  /** The cells. */
  public Values get() {
    Values values = onHeap;
    return values != null ? values : fetch();
  }

  /** As {@link Values#take}. A few numbers are picked from the disk, and not read with the rest. */
  public Values take(int[] rows) {
    boolean picks = onHeap == null && type != ColumnType.TEXT && rows.length <= MAX_ROWS_PICKED;
    return picks && source instanceof Overflow.Stored stored ? stored.take(rows) : get().take(rows);
  }

  /** The cells, if having them costs nothing. */
  public Optional<Values> ifAtHand() {
    WeakReference<Values> seen = lastSeen;
    Values values = onHeap;
    return Optional.ofNullable(values != null || seen == null ? values : seen.get());
  }

  /** The cells' type. */
  public ColumnType type() {
    ColumnType known = type;
    return known != null ? known : get().type();
  }

  /** The number of empty cells, which are counted once. */
  public synchronized int missingCount() {
    if (missingCount < 0) {
      missingCount = get().missingCount();
    }
    return missingCount;
  }

  /** Derives the cells for good, and lets go of those that they came from. */
  public synchronized void settle() {
    if (!isDerived) {
      return;
    }
    Values values = get();
    boolean hadLeft;
    synchronized (state) {
      hadLeft = onHeap == null;
      onHeap = values;
      source = null;
      isDerived = false;
    }
    if (hadLeft) {
      keep(values);
    }
  }

  void leaveHeap(Overflow overflow) {
    synchronized (state) {
      Values values = requireNonNull(onHeap);
      if (source == null) {
        source = overflow.store(values);
      }
      lastSeen = new WeakReference<>(values);
      onHeap = null;
    }
  }

  private synchronized Values fetch() {
    Values values = ifAtHand().orElseGet(() -> requireNonNull(source).get());
    if (type == null) {
      keep(values);
    } else if (onHeap == null) {
      lastSeen = new WeakReference<>(values);
    }
    return values;
  }

  private void keep(Values values) {
    onHeap = values;
    type = values.type();
    // A whole column stays, since its reader would need it again and again.
    if (values.size() >= MIN_ROWS_COUNTED && values.size() <= Table.BATCH_ROWS) {
      Memory.get().admit(this, bytes(values));
    }
  }

  private static long bytes(Values values) {
    if (!(values instanceof Texts texts)) {
      return (long) values.size() * Long.BYTES;
    }
    long bytes = (long) texts.size() * Integer.BYTES;
    if (!sharesDictionary(texts)) {
      String[] dictionary = texts.dictionary();
      int stride = Math.max(1, dictionary.length / 16);
      for (int code = 0; code < dictionary.length; code += stride) {
        bytes += (long) stride * (BYTES_OF_A_STRING + dictionary[code].length());
      }
    }
    return bytes;
  }
}
