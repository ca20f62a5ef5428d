package dev.opflow.data.files.cells;

import dev.opflow.api.Feedback;
import dev.opflow.api.Suggestion;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What reading has inferred, and what the user should hear of. Saying it twice does no harm. */
public final class Inferences {
  private static final int QUOTED_LETTERS = 60;

  private static final int MAX_NOTICES = 30;
  private static final Pattern CONTROLS = Pattern.compile("\\p{Cntrl}+");

  private final Map<String, Object> inferred = new LinkedHashMap<>();

  /** By topic, which for most notices is their message. */
  private final Map<String, Notice> notices = new LinkedHashMap<>();

  private record Notice(String message, Optional<Suggestion> suggestion) {}

  /** A text of the user's for a message: in quotes, on one line and not too long. */
  public static String quote(String text) {
    return '"' + shorten(text) + '"';
  }

  /** A text of the user's on one line, and not too long. */
  public static String shorten(String text) {
    boolean isLong = text.length() > 2 * QUOTED_LETTERS;
    String start = isLong ? text.substring(0, text.offsetByCodePoints(0, QUOTED_LETTERS)) : text;
    return CONTROLS.matcher(start).replaceAll(" ") + (isLong ? "…" : "");
  }

  /** Some texts of the user's for a message. */
  public static String quote(Collection<String> texts) {
    return Wording.some(texts.stream().map(Inferences::shorten).toList());
  }

  /** Records the value that a setting takes while it is left open. The first file's counts. */
  public synchronized void inferred(String setting, Object value) {
    inferred.putIfAbsent(setting, value);
  }

  /** Says something. */
  public synchronized void notice(String message) {
    noticeFirst(message, message, Optional.empty());
  }

  /** Says something, and offers a value for a setting. */
  public synchronized void notice(String message, String label, String setting, Object value) {
    noticeFirst(message, message, Optional.of(new Suggestion(label, Map.of(setting, value))));
  }

  /** Says something, unless something has been said on that topic. */
  public synchronized void noticeFirst(
      String topic, String message, Optional<Suggestion> suggestion) {
    notices.putIfAbsent(topic, new Notice(message, suggestion));
  }

  /** Adds what was found further on in the files. */
  public synchronized void addAll(Inferences later) {
    later.inferred.forEach(inferred::putIfAbsent);
    later.notices.forEach(notices::putIfAbsent);
  }

  /** The inferred values by setting. */
  public synchronized Map<String, Object> inferred() {
    return new LinkedHashMap<>(inferred);
  }

  /** Whether some notice offers another value for a setting. */
  public synchronized boolean suggests(String setting) {
    return notices.values().stream()
        .flatMap(notice -> notice.suggestion().stream())
        .anyMatch(offer -> offer.settings().containsKey(setting));
  }

  /** Passes the notices on. */
  public void tell(Feedback feedback) {
    for (Notice notice : shown()) {
      notice
          .suggestion()
          .ifPresentOrElse(
              suggestion -> feedback.notice(notice.message(), suggestion),
              () -> feedback.notice(notice.message()));
    }
  }

  /** The notices without their offers. */
  public List<String> messages() {
    return shown().stream().map(Notice::message).toList();
  }

  private synchronized List<Notice> shown() {
    List<Notice> shown = new ArrayList<>(notices.values().stream().limit(MAX_NOTICES).toList());
    if (notices.size() > MAX_NOTICES) {
      String rest = "%d more notices are left out.".formatted(notices.size() - MAX_NOTICES);
      shown.add(new Notice(rest, Optional.empty()));
    }
    return shown;
  }
}
