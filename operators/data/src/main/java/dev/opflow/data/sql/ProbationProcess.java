package dev.opflow.data.sql;

import com.sun.management.OperatingSystemMXBean;
import dev.opflow.api.table.Schema;
import dev.opflow.data.sql.Probation.Request;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The process of a {@link Probation}. It checks each request on its standard input, and ends when a
 * check passes a limit or that input closes.
 */
final class ProbationProcess {
  /** What it writes whenever it waits for a request. */
  static final int READY = '.';

  static final int MAX_MEGABYTES = 512;

  /** Of processor time, so that a busy machine refuses nothing. */
  static final int MAX_SECONDS = 10;

  private static final long WATCH_MILLIS = 5;
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private static final ScheduledExecutorService WATCH =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());

  private ProbationProcess() {}

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    // Loading DuckDB does not count.
    var _ = Expression.compile("1", Schema.of());
    // Memory that is asked for counts at once, before it is filled.
    long maxBytes = SYSTEM.getCommittedVirtualMemorySize() + ((long) MAX_MEGABYTES << 20);
    answer();
    ObjectInputStream requests = new ObjectInputStream(System.in);
    while (true) {
      checkWithin(maxBytes, (Request) requests.readObject());
      answer();
    }
  }

  private static void checkWithin(long maxBytes, Request request) {
    long deadline = SYSTEM.getProcessCpuTime() + TimeUnit.SECONDS.toNanos(MAX_SECONDS);
    Runnable look =
        () -> {
          if (SYSTEM.getCommittedVirtualMemorySize() > maxBytes
              || SYSTEM.getProcessCpuTime() > deadline) {
            System.exit(1);
          }
        };
    Future<?> watch = WATCH.scheduleWithFixedDelay(look, 0, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    try {
      check(request);
    } catch (RuntimeException _) {
      // The other process will find the same, and tell the user.
    }
    watch.cancel(false);
  }

  private static void check(Request request) {
    Map<String, Schema> tables = new LinkedHashMap<>();
    request.tables().forEach((name, heading) -> tables.put(name, heading.schema()));
    switch (request.kind()) {
      case EXPRESSION -> Expression.compile(request.text(), tables.values().iterator().next());
      case QUERY -> {
        UserSql sql = new UserSql(SqlQuery.SETTING, request.text());
        Syntax query = Reach.checked(sql, tables);
        var _ = BoundQuery.describe(sql, query, tables);
        var _ = TracedQuery.of(query, tables);
      }
    }
  }

  private static void answer() {
    System.out.write(READY);
    System.out.flush();
  }
}
