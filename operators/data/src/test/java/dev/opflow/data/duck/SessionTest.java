package dev.opflow.data.duck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.testkit.Tables;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionTest {
  @Test
  void everyTypeGoesInAndComesOut() {
    Table table =
        Tables.of(
            "i,n,t,b,d,s",
            "9007199254740993,0.1,it's 北京,true,1969-12-31,1969-12-31T23:59:59.000001",
            ",,,,,");
    try (Session session = Duck.TRUSTED.connect(Workers.SERIAL);
        Loan loan = Loan.of(table.schema().columns())) {
      loan.offer(table.batches());
      Rows rows = session.query("FROM " + loan.source());
      assertThat(rows.schema()).isEqualTo(table.schema());
      assertThat(lines(rows)).isEqualTo(Tables.lines(table));
    }
  }

  @Test
  void unevenChunksBecomeFullBatches() {
    try (Session session = Duck.TRUSTED.connect(Workers.SERIAL)) {
      Rows rows =
          session.query(
              "SELECT nullif(i % 1000, 5) AS n, n / 2 AS x, 't' || n AS t, 'a rather long text ' || n AS u FROM range(200000) r(i) WHERE i % 7 > 0");
      assertThat(rows.batches().getFirst().rowCount()).isEqualTo(Table.BATCH_ROWS);
      assertThat(lines(rows).stream().skip(1).toList())
          .isEqualTo(
              IntStream.range(0, 200_000)
                  .filter(i -> i % 7 > 0)
                  .map(i -> i % 1000)
                  .mapToObj(
                      n ->
                          n == 5
                              ? ",,,"
                              : n
                                  + ","
                                  + Spelling.of(n / 2.0)
                                  + ",t"
                                  + n
                                  + ",a rather long text "
                                  + n)
                  .toList());
    }
  }

  @Test
  void longTextsArriveEvenPastTheRoomForThem() {
    String[] texts =
        IntStream.range(0, 40)
            .mapToObj(row -> row == 38 ? null : "x".repeat(1 << 20) + row)
            .toArray(String[]::new);
    try (Session session = Duck.TRUSTED.connect(Workers.SERIAL);
        Loan loan = Loan.of(List.of(Column.of("t", ColumnType.TEXT)))) {
      loan.offer(List.of(Batch.of(texts.length, Map.of("t", Texts.of(texts)))));
      assertThat(lines(session.query("SELECT t[-3:] AS ending FROM " + loan.source())))
          .startsWith("ending", "xx0", "xx1")
          .endsWith("x37", "", "x39");
    }
  }

  @Test
  void otherTypesBecomeOurs() {
    try (Session session = Duck.TRUSTED.connect(Workers.SERIAL)) {
      Rows rows = session.query("SELECT 1 AS a, 2.50 AS a, TIME '10:00' AS t, NULL AS z");
      assertThat(lines(rows)).containsExactly("a,a_1,t,z", "1,2.5,10:00:00,");
    }
  }

  @Test
  void aLiteralStaysText() {
    String text = "'; \\ \0 --";
    try (Session session = Duck.TRUSTED.connect(Workers.SERIAL)) {
      assertThat(lines(session.query("SELECT %s AS t".formatted(Sql.literal(text)))))
          .containsExactly("t", text);
    }
  }

  @Test
  void aFailureInALateRowIsNotMistakenForTheEnd() {
    try (Session session = Duck.TRUSTED.connect(Workers.SERIAL)) {
      assertThatThrownBy(
              () ->
                  session.query("SELECT if(i < 900000, i, error('late')) FROM range(1000000) t(i)"))
          .isInstanceOf(DuckException.class)
          .hasMessageContaining("late");
    }
  }

  @Test
  void aStopEndsALongQuery() {
    Thread caller = Thread.currentThread();
    AtomicBoolean stopped = new AtomicBoolean();
    Workers stoppedOnceWatched =
        new Workers() {
          @Override
          public int threads() {
            return 1;
          }

          @Override
          public void forEach(int count, IntConsumer task) {
            Workers.SERIAL.forEach(count, task);
          }

          @Override
          public void checkCancelled() {
            if (stopped.get() || !Thread.currentThread().equals(caller)) {
              stopped.set(true);
              throw new CancellationException();
            }
          }
        };
    try (Session session = Duck.TRUSTED.connect(stoppedOnceWatched)) {
      assertThatThrownBy(
              () -> session.query("SELECT max(hash(i))::DOUBLE FROM range(20000000000) t(i)"))
          .isInstanceOf(CancellationException.class);
    }
  }

  private static List<String> lines(Rows rows) {
    return Tables.lines(Table.of(rows.schema(), rows.batches(), Workers.SERIAL));
  }
}
