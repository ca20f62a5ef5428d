package dev.opflow.web.runs;

import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunListener;
import java.util.Collection;

/** The nodes of a plan that are to run, and who hears of them. */
public record Work(Plan plan, Collection<String> targets, RunListener listener) {}
