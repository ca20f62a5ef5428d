package dev.opflow.web.serving;

import java.util.Optional;

/**
 * What stands behind a name.
 *
 * @param version what answers, which is an earlier content of the file if there is a problem
 * @param problem why the file as it is now cannot be served
 */
record Servable(String name, Optional<Version> version, Optional<String> problem) {}
