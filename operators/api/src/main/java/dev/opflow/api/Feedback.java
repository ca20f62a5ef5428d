package dev.opflow.api;

import dev.opflow.api.view.View;

/** How an operator tells the user things, while it plans or runs. */
public interface Feedback {
  /** Says something that the user should know, in whole sentences. */
  void notice(String message);

  /** Says something that the user should know, and offers a change of settings. */
  void notice(String message, Suggestion suggestion);

  /** Shows a result or, while planning, a preview beside the form. */
  void show(View view);
}
