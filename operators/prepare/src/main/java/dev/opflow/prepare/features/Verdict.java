package dev.opflow.prepare.features;

/**
 * How a feature was judged.
 *
 * @param reason words that follow "kept" or "dropped", if the score does not say it all
 */
record Verdict(String column, double score, boolean kept, String reason) {}
