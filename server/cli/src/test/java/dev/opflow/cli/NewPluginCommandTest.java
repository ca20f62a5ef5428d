package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.PluginSources;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The distribution's test also builds such a project with Maven. */
class NewPluginCommandTest extends Terminal {
  @Test
  void theProjectsOperatorIsShortAndPassesItsTest() throws Throwable {
    Path project = folder.resolve("cap");
    assertThat(opflow("new-plugin", project).out()).contains("mvn package", "cap.jar");
    assertThat(Files.readAllLines(project.resolve("src/main/java/plugin/CapValues.java")))
        .hasSizeLessThan(40);

    Path jar = folder.resolve("tests.jar");
    new PluginSources(project.resolve("src")).buildInto(jar);
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
      Constructor<?> test = loader.loadClass("plugin.CapValuesTest").getDeclaredConstructor();
      test.setAccessible(true);
      List<DynamicTest> promises =
          ((OperatorContract) test.newInstance()).keepsTheOperatorContract(folder).toList();
      assertThat(promises).isNotEmpty();
      for (DynamicTest promise : promises) {
        promise.getExecutable().execute();
      }
    }
  }

  @Test
  void twoProjectsWhoseClassesShareTheirNamesStayApartInASavedModel() throws IOException {
    install("cap", "limit : value");
    install("negate", "limit : -value");
    file("line.csv", "x,y\n1,10\n2,20\n3,30\n4,40\n");
    String read = "'read': {'operator': 'read-file', 'settings': {'path': 'line.csv'}},";

    runNodes(
        read
            + """
            'roles': {'operator': 'set-roles', 'inputs': {'table': 'read'}, 'settings': {'label': 'y'}},
            'step': {'operator': 'negate', 'inputs': {'table': 'roles'}, 'settings': {'column': 'x', 'quantile': 1}},
            'learn': {'operator': 'linear-regressor', 'inputs': {'table': 'step'}},
            'save': {'operator': 'save-model', 'inputs': {'model': 'learn'}, 'settings': {'path': 'm.opmodel'}}""");
    Answer scored =
        runNodes(
            read
                + """
                'load': {'operator': 'load-model', 'settings': {'path': 'm.opmodel'}},
                'predict': {'operator': 'predict', 'inputs': {'table': 'read', 'model': 'load'}},
                'score': {'operator': 'evaluate', 'inputs': {'table': 'predict'}, 'settings': {'actual': 'y'}}""");

    assertThat(scored.json().at("/nodes/score/report/all/r2").asDouble()).isGreaterThan(0.9);
  }

  @Test
  void thePomNamesThisOpflowsFiles() throws IOException {
    opflow("new-plugin", folder.resolve("cap"));

    assertThat(folder.resolve("cap/pom.xml"))
        .content()
        .contains(System.getProperty("java.home"), "<artifactId>cap</artifactId>")
        .doesNotContain("{{");
  }

  @ParameterizedTest
  @CsvSource({
    "MyPlugin, my-plugin",
    "'2 Größen & more_', gro-en-more",
    "插件, my-operator",
    "scale, scale-2",
    "a/b/.., a"
  })
  void anyFolderGivesAFreeId(String name, String id) {
    assertThat(PluginProject.in(Path.of(name), Set.of("scale")).name()).isEqualTo(id);
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    Path mine = file("pom.xml", "mine");

    for (Path taken : List.of(folder, mine)) {
      Answer answer = opflow("new-plugin", taken);
      assertThat(answer.status()).isEqualTo(ExitStatus.INVALID);
      assertThat(answer.err()).contains("is not an empty folder");
    }
    assertThat(mine).hasContent("mine");
  }

  @Test
  void aJarThatIsLeftOutIsNamedBesideTheOperators() throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("plugins")).resolve("bad.jar"), "?");

    Answer answer = opflow("operators");

    assertThat(answer.err()).contains("The plugin bad.jar is left out. It is not a jar");
    assertThat(answer.out()).contains("scale");
  }

  private void install(String name, String choice) throws IOException {
    opflow("new-plugin", folder.resolve(name));
    Path sources = folder.resolve(name).resolve("src/main/java");
    String operator = Files.readString(sources.resolve("plugin/CapValues.java"));
    assertThat(operator).contains("limit : value");
    new PluginSources(sources)
        .with("plugin/CapValues.java", operator.replace("limit : value", choice))
        .buildInto(folder.resolve("plugins").resolve(name + ".jar"));
  }

  private Answer runNodes(String nodes) throws IOException {
    String flow = "{'format': 1, 'nodes': {%s}}".formatted(nodes).replace('\'', '"');
    Answer answer = opflow("run", file("a.flow.json", flow), "--json");
    assertThat(answer.status()).as(answer.out()).isEqualTo(ExitStatus.DONE);
    return answer;
  }
}
