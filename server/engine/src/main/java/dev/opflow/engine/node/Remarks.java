package dev.opflow.engine.node;

import dev.opflow.api.Feedback;
import dev.opflow.api.Suggestion;
import dev.opflow.api.view.View;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collects the notices and views of one plan or run. */
abstract class Remarks implements Feedback {
  private final Set<Notice> notices = new LinkedHashSet<>();
  private final List<View> views = new ArrayList<>();

  @Override
  public synchronized void notice(String message) {
    notices.add(new Notice(message, Optional.empty()));
  }

  @Override
  public synchronized void notice(String message, Suggestion suggestion) {
    notices.add(new Notice(message, Optional.of(suggestion)));
  }

  @Override
  public synchronized void show(View view) {
    views.add(view);
  }

  synchronized List<Notice> notices() {
    return List.copyOf(notices);
  }

  synchronized List<View> views() {
    return List.copyOf(views);
  }
}
