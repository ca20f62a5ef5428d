package dev.opflow.data.database;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.ProblemException;
import java.net.UnknownHostException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * What a driver complained of, with no secret and no name of a class in it.
 *
 * @param state the SQL state, whose first two characters are its standard class; may be empty
 */
record Complaint(String words, String state, boolean wasConnected) {
  private static final int MAX_LENGTH = 400;
  private static final Pattern NOISE =
      Pattern.compile(
          "^(ERROR|FATAL): |^\\[SQLITE_\\w+] |\\b([a-z]\\w*\\.){2,}\\w*(Exception|Error):? ?|\\s*Position: \\d+");

  static Complaint of(Throwable failure, Address address, boolean wasConnected) {
    // A batch's own message quotes the whole statement, with every value.
    Throwable cause =
        failure instanceof BatchUpdateException batch
            ? requireNonNullElse(batch.getNextException(), failure)
            : failure;
    String message =
        cause.getCause() instanceof UnknownHostException
            ? "no computer has that host name"
            : Objects.toString(cause.getMessage(), "the driver gave no reason");
    String words =
        NOISE
            .matcher(address.withoutSecrets(message))
            .replaceAll("")
            .replaceAll("\\s+", " ")
            .strip();
    return new Complaint(
        words.length() > MAX_LENGTH
            ? words.substring(0, MAX_LENGTH) + "…"
            : words.replaceAll("\\.$", ""),
        cause instanceof SQLException refusal ? Objects.toString(refusal.getSQLState(), "") : "",
        wasConnected);
  }

  ProblemException asProblem() {
    if (wasConnected) {
      return new ProblemException("The database says: %s.".formatted(words));
    } else if (state.startsWith("28") || words.contains("password")) {
      return new ProblemException(
          "passwordVariable",
          "The database refused the sign-in: %s. Check the user, and the variable that holds the password."
              .formatted(words));
    } else if (words.contains("SSL")) {
      return new ProblemException(
          "encryption",
          "No encrypted connection could be made: %s. If you trust the network, choose another encryption."
              .formatted(words));
    }
    return new ProblemException("The database cannot be reached: %s.".formatted(words));
  }
}
