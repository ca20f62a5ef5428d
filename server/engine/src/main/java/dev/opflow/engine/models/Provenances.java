package dev.opflow.engine.models;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.Trait;
import dev.opflow.api.model.Provenance;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.NodeKey;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.secrets.Blanking;
import dev.opflow.engine.settings.Bound;
import dev.opflow.engine.settings.SettingsForm;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Notes how a run made a model. */
public final class Provenances {
  private Provenances() {}

  /**
   * The provenance of the model that a node gave.
   *
   * @param results those of that node and all above it
   */
  public static Provenance of(Plan plan, String node, Map<String, Result> results) {

    Blanking blanking = Blanking.of(plan);
    return new Provenance(
        plan.flow().name(),
        node,
        plan.flow().seed(),
        plan.graph().orderUpTo(node).stream()
            .map(id -> maker(plan, id, requireNonNull(results.get(id)).summary(), blanking))
            .toList(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        requireNonNullElse(Provenances.class.getPackage().getImplementationVersion(), "unreleased"),
        Runtime.version().toString());
  }

  private static Provenance.Maker maker(Plan plan, String id, Summary result, Blanking blanking) {
    Definition definition = plan.graph().definition(id).orElseThrow();
    Bound bound = plan.bound(id);
    Optional<String> fingerprint = Optional.empty();
    if (definition.is(Trait.VOLATILE)) {
      fingerprint = Optional.of(result.identity());
    } else if (!bound.files(false).isEmpty()) {
      fingerprint = plan.node(id).key().map(NodeKey::files);
    }
    long rows = result.mainTable().map(Summary.TableFacts::rows).orElse(0L);
    return new Provenance.Maker(
        id,
        definition.id(),
        definition.description().version(),
        plan.graph().inputs(id).map(Outlet::toString).byPort(),
        Json.write(blanking.applyTo(discreetSettings(definition, bound))),
        fingerprint.map(hash -> new Provenance.Data(hash, rows)));
  }

  /**
   * A model file travels further than its flow, so it does not say where the data is. Any setting
   * of a node that reaches outside may be an address, an account or a key.
   */
  private static ObjectNode discreetSettings(Definition definition, Bound bound) {
    if (definition.is(Trait.VOLATILE) || definition.is(Trait.SIDE_EFFECT)) {
      return Json.MAPPER.createObjectNode();
    }
    ObjectNode settings = SettingsForm.toJson(bound.settings().orElseThrow());
    for (Bound.Mention file : bound.files(false)) {
      if (settings.path(file.setting()).isString()) {
        settings.put(file.setting(), file.name().replaceFirst("(?s).*[/\\\\]", ""));
      } else {
        settings.remove(file.setting());
      }
    }
    return settings;
  }
}
