package dev.opflow.engine.run;

import dev.opflow.engine.cache.ResultCache;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.plan.Forecaster;
import java.util.Optional;
import java.util.function.Function;

/**
 * What all runs of an engine share.
 *
 * @param cache empty when results are neither reused nor kept
 * @param codecs give the codec for the records of a plan's operators
 */
public record Services(
    ThreadBudget budget,
    Forecaster forecaster,
    Optional<ResultCache> cache,
    FaultLog faults,
    Function<Catalog, Codec> codecs) {}
