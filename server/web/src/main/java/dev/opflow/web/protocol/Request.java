package dev.opflow.web.protocol;

import dev.opflow.api.conditions.Condition;
import dev.opflow.api.selection.Selection;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What a client can ask. Flows are named by their file in the workspace. */
@Json.Tagged
public sealed interface Request {
  /** A request about the workspace. */
  sealed interface OfWorkspace extends Request {}

  /**
   * A request about the flow that the client has open. Those of one client are handled in order.
   */
  sealed interface OfFlow extends Request {}

  /** A question about the open flow. It sees all earlier edits, and holds up no later one. */
  sealed interface Query extends Request {}

  /** A question about the table on a port. */
  sealed interface TableQuery extends Query {
    String node();

    String port();
  }

  /** Answered with {@link Answer.Flows}. */
  record ListFlows() implements OfWorkspace {}

  /** Answered with {@link Answer.DataFiles}. */
  record ListDataFiles() implements OfWorkspace {}

  /** Makes an empty flow, or a copy of a template. Answered with {@link Answer.Saved}. */
  record CreateFlow(String name, Optional<String> template) implements OfWorkspace {}

  /** Stores the text of a flow file under a free name. Answered with {@link Answer.Saved}. */
  record ImportFlow(String fileName, String content) implements OfWorkspace {}

  /** Answered with {@link Answer.Saved}. */
  record DuplicateFlow(String file, String name) implements OfWorkspace {}

  /** Renames the flow and its file. Answered with {@link Answer.Saved}. */
  record RenameFlow(String file, String name) implements OfWorkspace {}

  /** Moves a flow to the trash. Answered with {@link Answer.Saved}, for its name there. */
  record DeleteFlow(String file) implements OfWorkspace {}

  /** Takes a flow out of the trash. Answered with {@link Answer.Saved}. */
  record RestoreFlow(String file) implements OfWorkspace {}

  /**
   * Leaves any open flow, and follows this one, starting with {@link Event.Snapshot}.
   *
   * @param client names the tab, and stays the same when it reconnects
   */
  record Open(String file, String client) implements Request {}

  /** Leaves the open flow. A run goes on. */
  record Leave() implements Request {}

  /**
   * Makes all the changes or none, and saves the file before it is acknowledged.
   *
   * @param sequence starts at 1 and rises with each edit of a client, so that one sent twice is
   *     made once
   */
  record Edit(long sequence, List<Change> changes) implements OfFlow {}

  /** Plans and runs the flow with these values in place of its parameters' defaults, unsaved. */
  record GiveParameters(Map<String, JsonNode> values) implements OfFlow {}

  /** Plans and runs the flow on the server's cluster, or on this machine again, unsaved. */
  record ChooseVenue(boolean onCluster) implements OfFlow {}

  /** Runs these nodes and all that they need or, if none are named, every node that is ready. */
  record Start(List<String> targets) implements OfFlow {}

  /** Stops the run. */
  record Stop() implements OfFlow {}

  /** Asks a training node to end now, and keep its best model so far. */
  record WrapUp(String node) implements OfFlow {}

  /** Answered with {@link Answer.Form}. */
  record DescribeForm(String node) implements Query {}

  /** Answered with {@link Answer.Results}. */
  record DescribeResults(String node) implements Query {}

  /** Answered with {@link Answer.Page}. */
  record ReadPage(String node, String port, Span rows, Span columns, Optional<Order> order)
      implements TableQuery {}

  /** Answered with {@link Answer.Profiles}. */
  record ProfileColumns(String node, String port, Span columns) implements TableQuery {}

  /** Asks about just the rows that pass all the conditions. Answered as the query is. */
  record Among(List<Condition> conditions, TableQuery query) implements Query {}

  /** Points at rows in a view of the node. Answered with {@link Answer.Selected}. */
  record Select(String node, Selection selection) implements Query {}

  /** Some consecutive rows or columns, counted from 0. */
  record Span(int first, int count) {}

  /** How to sort. Missing cells come last, and equal ones keep their order. */
  record Order(String column, boolean descending) {}
}
