package dev.opflow.evaluate.tuning;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Port;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Part;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.PythonScores;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tune in scikit-learn. No operator says which keyword a setting becomes: each value is tried in
 * the node's own writer, and the keyword that changes is the one to search. Where more changes than
 * one keyword, the search swaps whole stages.
 */
public final class PythonSearch {

  private static final int MAX_WHOLE_STAGES = 200;

  private final PythonNode node;
  private final boolean isGrid;
  private final Map<String, Code> searched = new LinkedHashMap<>();

  private PythonSearch(PythonNode node, boolean isGrid) {
    this.node = node;
    this.isGrid = isGrid;
  }

  /** Writes the node's code. */
  public static void write(Tune.Settings settings, PythonNode node) {
    Space stated = Space.of(settings.space(), node::takesWholeNumbers);
    boolean isGrid = settings.search() == Tune.Method.GRID;
    Space space = isGrid ? stated.onGrid() : stated;
    PythonSearch search = new PythonSearch(node, isGrid);
    Map<String, Map<String, Dimension>> byNode = new LinkedHashMap<>();
    space
        .dimensions()
        .forEach(
            (setting, values) ->
                byNode
                    .computeIfAbsent(
                        setting.substring(0, setting.indexOf('.')), _ -> new LinkedHashMap<>())
                    .put(setting, values));
    byNode.values().forEach(dimensions -> search.add(new Space(dimensions)));
    search.write(settings, space.size());
  }

  private void write(Tune.Settings settings, double size) {
    PythonModel learned = node.model();
    PythonFolds.draw(settings.folds(), node);
    if (settings.search() == Tune.Method.HYPERBAND || settings.seconds().isPresent()) {
      node.differs("Every trial is a full training, and no time budget ends the search.");
    }
    double trials =
        settings
            .trials()
            .map(Integer::doubleValue)
            .orElse(isGrid ? size : Combinations.USUAL_TRIALS);
    Call call =
        isGrid && trials >= size
            ? Call.of("GridSearchCV", learned.variable(), searched)
            : Call.of("RandomizedSearchCV", learned.variable(), searched)
                .with("n_iter", (int) Math.min(trials, size))
                .seeded();

    boolean searchesSteps =
        learned.pipeline().stages().stream()
            .anyMatch(
                stage ->
                    searched.keySet().stream()
                        .anyMatch(key -> key.split("__", -1)[0].equals(stage.name())));
    if (searchesSteps && node.isUsed(Port.TABLE.name())) {
      node.differs(
          "In its table, only the predictions follow the best settings, and not the prepared columns.");
    }
    Code search = node.variable("");
    node.code(
        "%s = %s",
        search,
        call.with("scoring", PythonScores.scorer(settings.metric(), Tune.FOR_CLASSES, learned))
            .with("cv", PythonFolds.FOLDS)
            .with("refit", false));
    node.code("%s", learned.withVariable(search).fit(PythonFolds.ROWS));
    node.show(Code.of("%s.best_params_", search));

    PythonModel best = learned.withVariable(node.variable("model"));
    node.code("train = %s", learned.rowsIn(Part.TRAIN));
    node.code(
        "%s = clone(%s).set_params(**%s.best_params_)",
        best.variable(), learned.variable(), search);
    node.code("%s", best.fit(Code.of("train")));
    node.output(best.asFinal());
  }

  /** Adds the settings of one node. */
  private void add(Space space) {
    Map<String, Code> own = new LinkedHashMap<>();
    for (Map.Entry<String, Dimension> dimension : space.dimensions().entrySet()) {
      String setting = dimension.getKey();
      List<Object> values = dimension.getValue().onGrid().values();
      List<Map<String, Code>> tried =
          values.stream().map(value -> keywords(Map.of(setting, value))).toList();
      Set<String> changed =
          changed(Stream.concat(tried.stream(), Stream.of(keywords(Map.of()))).toList());
      if (changed.isEmpty() && values.size() > 1) {
        node.differs(
            "\"%s\" changes nothing in the script, and is not searched.".formatted(setting));
      } else if (changed.size() == 1
          && isKeyword(changed.iterator().next(), tried)
          && !own.keySet().containsAll(changed)) {
        String keyword = changed.iterator().next();
        own.put(
            keyword,
            choices(
                setting,
                dimension.getValue(),
                tried.stream().map(one -> requireNonNull(one.get(keyword))).toList()));
      } else if (!changed.isEmpty()) {
        addWholeStages(space);
        return;
      }
    }
    searched.putAll(own);
  }

  private Code choices(String setting, Dimension dimension, List<Code> onGrid) {
    if (!(dimension
        instanceof Dimension.Interval(double min, double max, boolean log, boolean whole))) {
      return Code.literal(onGrid.stream().distinct().toList());
    }
    List<Object> values = dimension.onGrid().values();
    boolean isSameNumber =
        IntStream.range(0, values.size())
            .allMatch(
                index ->
                    onGrid
                        .get(index)
                        .equals(
                            Code.literal(
                                whole
                                    ? values.get(index)
                                    : (Object) ((Number) values.get(index)).doubleValue())));
    if (!isSameNumber || (whole && log)) {
      node.differs(
          "Of the range for \"%s\", only %d values are tried.".formatted(setting, values.size()));
      return Code.literal(onGrid);
    }
    if (whole) {
      return Code.of("randint(%s, %s)", (long) min, (long) max + 1);
    }
    return log
        ? Code.of("loguniform(%s, %s)", min, max)
        : Code.of("uniform(%s, %s)", min, max - min);
  }

  private void addWholeStages(Space space) {
    if (space.onGrid().size() > MAX_WHOLE_STAGES) {
      throw new NotInPythonException(
          "The script would have to list more than %d estimators.".formatted(MAX_WHOLE_STAGES));
    } else if (Double.isInfinite(space.size())) {
      node.differs(
          "Of the ranges for %s, only five values each are tried."
              .formatted(Wording.some(space.settings())));
    }
    Map<String, Set<Code>> byStage = new LinkedHashMap<>();
    for (Map<String, Object> settings : space.all()) {
      node.stagesWith(settings)
          .forEach(
              stage ->
                  byStage
                      .computeIfAbsent(stage.name(), _ -> new LinkedHashSet<>())
                      .add(stage.estimator().code()));
    }
    node.stagesWith(Map.of())
        .forEach(stage -> byStage.remove(stage.name(), Set.of(stage.estimator().code())));
    if (byStage.values().stream().filter(estimators -> estimators.size() > 1).count() > 1) {
      node.differs(
          "For %s, combinations are tried that Opflow does not have."
              .formatted(Wording.some(space.settings())));
    }
    byStage.forEach((name, estimators) -> searched.put(name, Code.literal(estimators)));
  }

  /** The stages with these settings, taken apart into keywords as {@code set_params} names them. */
  private Map<String, Code> keywords(Map<String, Object> settings) {
    Map<String, Code> keywords = new LinkedHashMap<>();
    node.stagesWith(settings).forEach(stage -> flatten(stage.name(), stage.estimator(), keywords));
    return keywords;
  }

  private static void flatten(String path, Call call, Map<String, Code> keywords) {
    keywords.put(path + "()", new Call(call.function(), call.positional(), Map.of()).code());
    call.keywords()
        .forEach(
            (name, keyword) -> {
              if (keyword.value() instanceof Call inner) {
                flatten(path + "__" + name, inner, keywords);
              } else {
                keywords.put(path + "__" + name, Code.literal(keyword.value()));
              }
            });
  }

  private static Set<String> changed(List<Map<String, Code>> variants) {
    return variants.stream()
        .flatMap(variant -> variant.keySet().stream())
        .filter(
            keyword ->
                variants.stream().map(variant -> variant.get(keyword)).distinct().count() > 1)
        .collect(Collectors.toSet());
  }

  private static boolean isKeyword(String path, List<Map<String, Code>> tried) {
    return !path.endsWith("()") && tried.stream().allMatch(one -> one.containsKey(path));
  }
}
