package dev.opflow.engine.python;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Breaks long statements inside their brackets, where Python allows it, and comments anywhere. */
final class LineBreaks {
  static final String INDENT = "    ";
  private static final int WIDTH = 100;

  /** Where the content of a bracket may be cut, the best first. */
  private static final List<Pattern> CUTS =
      Stream.of("(?<=,) ", " (?=[&|] |for )", "(?<=\\$) (?=\\$)").map(Pattern::compile).toList();

  private final List<String> lines = new ArrayList<>();

  private LineBreaks() {}

  /** A statement, which may be indented. */
  static List<String> ofCode(String statement) {
    LineBreaks breaks = new LineBreaks();
    String code = statement.stripLeading();
    breaks.add(statement.substring(0, statement.length() - code.length()), code);
    return breaks.lines;
  }

  /** Any text as a comment, with something before its first line and spaces before the others. */
  static List<String> ofComment(String lead, String text) {
    List<String> words = List.of(text.replaceAll("[\\p{C}\\p{Z}]+", " ").strip().split(" ", -1));
    return filled("# " + lead, "# " + " ".repeat(lead.length()), words);
  }

  private void add(String indent, String code) {
    String outline = outline(code);
    Optional<MatchResult> longest =
        Pattern.compile("[(\\[{]_+[)\\]}]")
            .matcher(outline)
            .results()
            .max(Comparator.comparingInt(bracket -> bracket.end() - bracket.start()));
    if (indent.length() + code.length() <= WIDTH || longest.isEmpty()) {
      lines.add(indent + code);
      return;
    }
    int start = longest.get().start() + 1;
    int end = longest.get().end() - 1;
    if (outline(code.substring(start, end)).matches("[\\[{]_+[\\]}]")) {
      start++;
      end--;
    }
    lines.add(indent + code.substring(0, start));
    addContent(indent + INDENT, code.substring(start, end));
    lines.add(indent + code.substring(end));
  }

  private void addContent(String indent, String content) {
    if (indent.length() + content.length() <= WIDTH) {
      lines.add(indent + content);
      return;
    }
    List<String> pieces = pieces(content);
    if (pieces.size() == 1) {
      add(indent, content);
    } else if (Tokens.masked(content).matches("[$\\d.e,-]+(?:, [$\\d.e-]+)++,?")) {
      lines.addAll(filled(indent, indent, pieces));
    } else {
      pieces.forEach(piece -> addContent(indent, piece));
    }
  }

  /** The pieces of a list keep their commas, and its last gets one too. */
  private static List<String> pieces(String content) {
    String outline = outline(content);
    for (Pattern cut : CUTS) {
      List<String> pieces = new ArrayList<>();
      int start = 0;
      for (Matcher gap = cut.matcher(outline); gap.find(); start = gap.end()) {
        pieces.add(content.substring(start, gap.start()));
      }
      if (!pieces.isEmpty()) {
        boolean isList = pieces.getFirst().endsWith(",") && !outline.contains(" for ");
        pieces.add(content.substring(start) + (isList ? "," : ""));
        return pieces;
      }
    }
    return List.of(content);
  }

  /** The masked code, with _ for all that is inside a bracket. */
  private static String outline(String code) {
    char[] letters = Tokens.masked(code).toCharArray();
    int depth = 0;
    for (int place = 0; place < letters.length; place++) {
      char letter = letters[place];
      depth -= ")]}".indexOf(letter) >= 0 ? 1 : 0;
      letters[place] = depth > 0 ? '_' : letter;
      depth += "([{".indexOf(letter) >= 0 ? 1 : 0;
    }
    return new String(letters);
  }

  private static List<String> filled(String firstLead, String lead, List<String> words) {
    List<String> lines = new ArrayList<>(List.of(firstLead + words.getFirst()));
    for (String word : words.subList(1, words.size())) {
      boolean fits = lines.getLast().length() + 1 + word.length() <= WIDTH;
      lines.add(fits ? lines.removeLast() + " " + word : lead + word);
    }
    return lines;
  }
}
