package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Table;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.PartSizes;
import dev.opflow.data.files.cells.SharedFile;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.testkit.PretendCluster;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks read a file only if it is the one that the driver saw. */
class UnsharedFileTest extends ReadingTest {
  private static final PartSizes TINY = new PartSizes(0, 200);

  private final Cluster machines =
      new PretendCluster(2).link().forNode(Workers.SERIAL, Fitting.SILENT);

  /** Each reruns one of the jobs that have made something which stays on the cluster. */
  private final List<ThrowingCallable> reruns = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.parquet"})
  void theDriverReadsWhatTheWorkersDoNotSee(String name) throws IOException {
    TableFiles files = written(name);
    assertThat(files.spread(watched(() -> touch(name)), TINY, _ -> {})).isEmpty();
    assertThat(files.inferences().messages())
        .singleElement()
        .asString()
        .contains("does not see the file \"" + name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.parquet"})
  void aTaskThatIsRunAgainRefusesAChangedFile(String name) throws Throwable {
    assertThat(written(name).spread(watched(() -> {}), TINY, _ -> {})).isPresent();
    reruns.getFirst().call();
    touch(name);
    assertThatThrownBy(reruns.getFirst())
        .isInstanceOf(ProblemException.class)
        .hasMessageContainingAll(name, "has changed");
  }

  @Test
  void aFileOfTheSameSizeAndTimeMayBeAnother() throws IOException {
    Path path = Files.writeString(folder.resolve("a.csv"), "a\n1\n");
    FileTime time = Files.getLastModifiedTime(path);
    SharedFile file =
        SharedFile.of(new Visit(path, "", false, Workers.SERIAL, new Inferences(), _ -> {}));
    Files.setLastModifiedTime(Files.writeString(path, "a\n2\n"), time);
    assertThatThrownBy(file::requireSame).hasMessageContaining("has changed");
    Files.delete(path);
    assertThatThrownBy(file::requireSame).hasMessageContaining("cannot see it");
  }

  private TableFiles written(String name) {
    Table table = file("rows.csv", "a,b\n" + "x,1\n".repeat(200)).run().table();
    Trial.of(new WriteFile()).in(folder).setting("path", name).input(table).run();
    return new TableFiles(
        List.of(folder.resolve(name)), ReadOptions.withTypes(Map.of()), Workers.SERIAL);
  }

  private void touch(String name) {
    assertThat(folder.resolve(name).toFile().setLastModified(1_000)).isTrue();
  }

  /** A cluster that does something before it gets any work, and notes how to rerun its jobs. */
  private Cluster watched(Runnable before) {
    return proxy(
        Cluster.class,
        (_, method, arguments) -> {
          Object result = call(machines, method, arguments);
          if (result instanceof Spread<?> items) {
            before.run();
            return noted(items);
          }
          return result;
        });
  }

  private Spread<?> noted(Spread<?> items) {
    return proxy(
        Spread.class,
        (_, method, arguments) -> {
          if (method.getName().equals("map")) {
            reruns.add(() -> call(items, method, arguments));
          }
          return call(items, method, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException wrapped) {
      throw wrapped.getCause();
    }
  }
}
