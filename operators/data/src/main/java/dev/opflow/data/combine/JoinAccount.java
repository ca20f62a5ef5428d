package dev.opflow.data.combine;

import dev.opflow.api.Feedback;
import dev.opflow.api.view.Metrics;
import dev.opflow.api.view.Wording;
import java.util.List;

/** Tells the user of every row that a join lost, repeated or left without a match. */
final class JoinAccount {
  private JoinAccount() {}

  static void give(Matches.Counts counts, Join.Kind kind, Feedback feedback) {
    feedback.show(
        new Metrics(
            "Matches",
            List.of("Rows"),
            List.of(
                metric("Left rows with a match", counts.matched()),
                metric("Left rows with several matches", counts.repeated().rows()),
                metric("Left rows without a match", counts.loneLeft().rows()),
                metric("Right rows without a match", counts.loneRight().rows()))));
    if (!kind.addsColumns()) {
      return;
    }
    notice(
        "No match was found for %s of the left table, as where %s. "
            + (kind.keepsLoneLeftRows()
                ? "The added columns are empty there."
                : "Such rows are left out."),
        counts.loneLeft(),
        feedback);
    notice(
        "There are several matches for %s of the left table, as where %s. Such rows are repeated for each match; to avoid that, remove duplicates from the right table.",
        counts.repeated(), feedback);
    // A table to look values up in is expected to have rows that nobody needs.
    if (kind != Join.Kind.LEFT) {
      notice(
          "No match was found for %s of the right table, as where %s. "
              + (kind.keepsLoneRightRows()
                  ? "The left columns are empty there."
                  : "Such rows are left out."),
          counts.loneRight(),
          feedback);
    }
  }

  private static void notice(String template, Matches.Share share, Feedback feedback) {
    if (share.rows() > 0) {
      feedback.notice(template.formatted(Wording.count(share.rows(), "row"), share.example()));
    }
  }

  private static Metrics.Metric metric(String name, long rows) {
    return new Metrics.Metric(name, new double[] {(double) rows});
  }
}
