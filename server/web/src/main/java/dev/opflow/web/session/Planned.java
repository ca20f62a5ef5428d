package dev.opflow.web.session;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.plan.Plan;

/**
 * The plan of one revision of an open flow.
 *
 * @param content the flow's file, with the overrides in it
 */
record Planned(long revision, FlowFile content, Overrides overrides, Plan plan) {}
