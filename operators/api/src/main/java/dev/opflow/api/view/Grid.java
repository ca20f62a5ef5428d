package dev.opflow.api.view;

import java.util.List;

/**
 * A small table of text, such as a preview or what a step learned. Only the header is translated.
 */
public record Grid(String title, List<String> header, List<List<String>> rows) implements View {}
