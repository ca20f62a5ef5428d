package dev.opflow.engine.plugins;

import java.util.List;
import java.util.Optional;

/**
 * What became of one jar in the plugins folder.
 *
 * @param digest changes whenever the code that is in use does; empty if none is
 * @param operators the ids of those that it adds, or adds a choice to
 * @param problem why the file is left out
 */
public record PluginInfo(
    String jar, String digest, List<String> operators, Optional<String> problem) {}
