package dev.opflow.engine.run;

import dev.opflow.engine.cache.ResultCache;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.plan.Forecaster;
import java.util.Optional;

/**
 * What all runs of an engine share.
 *
 * @param cache empty when results are neither reused nor kept
 */
public record Services(
    ThreadBudget budget, Forecaster forecaster, Optional<ResultCache> cache, FaultLog faults) {}
