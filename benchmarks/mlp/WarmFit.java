import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.Suggestion;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.View;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.run.RunWorkers;
import dev.opflow.engine.run.ThreadBudget;
import dev.opflow.engine.settings.SettingsForm;
import dev.opflow.learning.report.TrainingReport;
import dev.opflow.neural.MlpClassifier;
import dev.opflow.neural.MlpRegressor;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Times an MLP's fit, from raw columns to the model and its views. Each argument is a JSON file
 * that warm.py wrote, and gives a line of JSON.
 */
void main(String[] jobs) throws IOException {
  try (ThreadBudget budget = new ThreadBudget(Runtime.getRuntime().availableProcessors())) {
    for (String name : jobs) {
      JsonNode job = Json.MAPPER.readTree(Path.of(name));
      Table table = read(job);
      Learner<?> learner = hasClasses(job) ? new MlpClassifier() : new MlpRegressor();
      Listener listener = new Listener(new RunWorkers(budget));
      Supplier<Timing> timing = () -> time(learner, job, table, listener);
      IO.println(Json.write(CompletableFuture.supplyAsync(timing, budget).join()));
    }
  }
}

record Timing(double seconds, double loss, double accuracy) {}

<S extends Record> Timing time(Learner<S> learner, JsonNode job, Table table, Listener listener) {
  SettingsForm form = new Catalog(List.of(learner)).all().getFirst().form();
  @SuppressWarnings("unchecked")
  S settings = (S) form.bind((ObjectNode) job.path("settings")).settings().orElseThrow();
  Batch rows = table.whole();
  int end = rows.rowCount() - job.path("testRows").asInt();
  Table known = Table.of(table.schema(), List.of(rows.slice(0, end)), listener.workers());
  Training training = Training.of(learner.task(), known, listener);
  double seconds = Double.POSITIVE_INFINITY;
  Predictor predictor = null;
  for (int run = 0; run < job.path("runs").asInt(); run++) {
    long start = System.nanoTime();
    predictor = learner.fit(settings, training, listener);
    seconds = Math.min(seconds, (System.nanoTime() - start) / 1e9);
  }
  return new Timing(seconds, listener.loss, accuracy(predictor, rows.slice(end, rows.rowCount())));
}

double accuracy(Predictor predictor, Batch rows) {
  double[][] probabilities = predictor.predict(rows);
  double[] labels = rows.values("y").numbers();
  IntPredicate isRight =
      row ->
          Stream.of(probabilities)
              .allMatch(other -> other[row] <= probabilities[(int) labels[row]][row]);
  return IntStream.range(0, labels.length).filter(isRight).count() / (double) labels.length;
}

boolean hasClasses(JsonNode job) {
  return job.path("classes").asInt() > 0;
}

/** The file holds one column of little-endian floats after another, and the label last. */
Table read(JsonNode job) throws IOException {
  byte[] bytes = Files.readAllBytes(Path.of(job.path("file").asString()));
  FloatBuffer cells = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
  int rows = job.path("rows").asInt();
  String[] categories = new String[job.path("categories").asInt()];
  Arrays.setAll(categories, code -> "c" + code);
  List<Column> columns = new ArrayList<>();
  Map<String, Values> values = new LinkedHashMap<>();
  while (cells.hasRemaining()) {
    double[] numbers = new double[rows];
    Arrays.setAll(numbers, _ -> cells.get());
    boolean isLabel = !cells.hasRemaining();
    Values column = new Numbers(numbers);
    if (isLabel && hasClasses(job)) {
      column =
          new Longs(ColumnType.INTEGER, Arrays.stream(numbers).mapToLong(Math::round).toArray());
    } else if (!isLabel && categories.length > 0) {
      column = new Texts(Arrays.stream(numbers).mapToInt(code -> (int) code).toArray(), categories);
    }
    String name = isLabel ? "y" : "x" + columns.size();
    columns.add(Column.of(name, column.type()).withRole(isLabel ? Role.LABEL : Role.FEATURE));
    values.put(name, column);
  }
  return Table.of(Schema.of(columns), List.of(Batch.of(rows, values)), Workers.SERIAL);
}

/** Keeps the loss of the last epoch. */
static final class Listener implements Fitting {
  private final Workers workers;
  double loss;

  Listener(Workers workers) {
    this.workers = workers;
  }

  @Override
  public void report(Object report) {
    loss = ((TrainingReport) report).history().getLast().loss();
  }

  @Override
  public Workers workers() {
    return workers;
  }

  @Override
  public long seed() {
    return 42;
  }

  @Override
  public boolean shouldWrapUp() {
    return false;
  }

  @Override
  public void notice(String message) {}

  @Override
  public void notice(String message, Suggestion suggestion) {}

  @Override
  public void show(View view) {}

  @Override
  public void progress(double fraction) {}

  @Override
  public void trace(String curve, double x, double y) {}
}
