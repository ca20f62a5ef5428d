package dev.opflow.engine.python;

import dev.opflow.api.model.Division;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonPipeline;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.plan.Searchable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a node needs to know that trains the model on its input again, as in folds or a search. */
record Retraining(String node, NodeWriter writer) {
  Division division() {
    return chain().division(plan());
  }

  boolean takesWholeNumbers(String setting) {
    return searchable().takesWholeNumbers(setting);
  }

  /** The fitted stages of the model that learned from that table, with other settings. */
  List<PythonPipeline.Stage> stagesWith(Map<String, Object> settings, Frame learned) {
    List<String> pipeline = new ArrayList<>(learned.fittedNodes());
    pipeline.add(chain().learner());
    Searchable searchable = searchable();
    for (String setting : settings.keySet()) {
      if (!pipeline.containsAll(searchable.nodesChangedBy(setting))) {
        throw new NotInPythonException(
            "\"%s\" is not in the script's pipeline, so it cannot be searched.".formatted(setting));
      }
    }
    Flow changed = plan().with(searchable.locate(settings)).flow();
    return pipeline.stream().flatMap(id -> writer.tryOut(changed.node(id), node).stream()).toList();
  }

  private Searchable searchable() {
    return new Searchable(plan().expansion(), plan().graph(), chain(), node);
  }

  private Chain chain() {
    return Chain.wiredTo(plan().graph(), node).orElseThrow();
  }

  private Plan plan() {
    return writer.facts().plan();
  }
}
