package dev.opflow.testkit;

import dev.opflow.api.Port;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Division;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The recipe of a chain of one node, {@code learn}, which is a learner's trial. */
record LearnerRecipe(Trial learner, Workers workers) implements Recipe {
  private static final String PREFIX = "learn.";

  @Override
  public Table rows() {
    Table table = learner.inputs().at(Port.TABLE).getFirst().rows().orElseThrow();
    return Table.of(table.schema(), table.batches(), workers);
  }

  @Override
  public List<Table> stages() {
    return List.of(rows());
  }

  @Override
  public Division division() {
    return Division.RANDOM;
  }

  @Override
  public long seed() {
    return learner.seed();
  }

  @Override
  public boolean takesWholeNumbers(String setting) {
    return learner.definition().form().takesWholeNumbers(setting.substring(PREFIX.length()));
  }

  @Override
  public Remade tryOut(Texts parts, Map<String, Object> settings) {
    Remade remade = run(learner.withTables(_ -> rowsWith(parts)), settings);
    return new Remade(remade.model(), remade.scored().part(Part.TEST));
  }

  @Override
  public Remade remake(Map<String, Object> settings) {
    return run(learner, settings);
  }

  @Override
  public Recipe onParts(Texts parts) {
    return new LearnerRecipe(learner.withTables(_ -> rowsWith(parts)), workers);
  }

  @Override
  public Recipe until(BooleanSupplier condition) {
    return new LearnerRecipe(learner, workers.until(condition));
  }

  private Remade run(Trial trial, Map<String, Object> settings) {
    workers.checkCancelled();
    Trial changed = trial;
    for (Map.Entry<String, Object> setting : settings.entrySet()) {
      changed = changed.setting(setting.getKey().substring(PREFIX.length()), setting.getValue());
    }
    Outcome outcome = changed.run();
    return new Remade(outcome.model(), outcome.table());
  }
}
