package dev.opflow.engine.flow;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A flow file, or an edit of one, that cannot be understood at all. */
public final class InvalidFlowException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Problem> problems;

  /** One problem of the flow as a whole. */
  public InvalidFlowException(String message) {
    this(List.of(Problem.ofFlow(message)));
  }

  /** Every problem that was found. */
  public InvalidFlowException(List<Problem> problems) {
    this.problems = List.copyOf(problems);
  }

  /** Every problem that was found. */
  public List<Problem> problems() {
    return problems;
  }

  @Override
  public String getMessage() {
    return problems.stream().map(Problem::toString).collect(joining("\n"));
  }
}
