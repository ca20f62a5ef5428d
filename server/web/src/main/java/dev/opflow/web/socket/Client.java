package dev.opflow.web.socket;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.ProblemException;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.catalog.Translations;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plugins.Installed;
import dev.opflow.web.protocol.Answer;
import dev.opflow.web.protocol.Call;
import dev.opflow.web.protocol.Event;
import dev.opflow.web.protocol.Request;
import dev.opflow.web.results.ColumnProfiles;
import dev.opflow.web.results.Descriptions;
import dev.opflow.web.results.Pages;
import dev.opflow.web.results.SelectedRows;
import dev.opflow.web.session.FlowResults;
import dev.opflow.web.session.Session;
import dev.opflow.web.session.Sessions;
import dev.opflow.web.session.Subscriber;
import dev.opflow.web.store.DataFolders;
import dev.opflow.web.store.FlowStore;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Carries out one client's requests. Its methods are called in turn, off the event loop. */
public final class Client {
  private static final Cache<Installed, String> GREETINGS =
      Caffeine.newBuilder().weakKeys().build();
  private static final Answer ACCEPTED = new Answer.Accepted();
  private static final long NO_ID = -1;

  private final Engine engine;
  private final FlowStore store;
  private final Sessions sessions;
  private final Consumer<String> outbox;
  private @Nullable Following following;
  private String greeted = "";

  private record Following(Session session, Subscriber as) {}

  /** A client that hears through the outbox. */
  public Client(Engine engine, FlowStore store, Sessions sessions, Consumer<String> outbox) {
    this.engine = engine;
    this.store = store;
    this.sessions = sessions;
    this.outbox = outbox;
  }

  /** Names the operators and the plugins, as they are just now. */
  public static String greeting(Engine engine) {
    return GREETINGS.get(
        engine.installed(),
        installed ->
            Json.write(
                new Event.Welcome(
                    installed.catalog().all().stream().map(OperatorInfo::of).toList(),
                    Translations.all(installed.catalog().all()),
                    installed.plugins())));
  }

  /** Greets the client, unless it has had this very greeting. */
  void greet() {
    String greeting = greeting(engine);
    if (!greeting.equals(greeted)) {
      greeted = greeting;
      outbox.accept(greeting);
    }
  }

  /**
   * Answers a message, and then tells so. A query may be slow, and is answered on another thread.
   */
  void handle(String text, Executor workers, Runnable whenAnswered) {
    long id = NO_ID;
    Call call;
    try {
      JsonNode message = CallReader.parse(text);
      id = message.path("id").asLong(NO_ID);
      call = CallReader.read(message);
    } catch (RuntimeException | VirtualMachineError unreadable) {
      outbox.accept(refusal(id, unreadable));
      whenAnswered.run();
      return;
    }
    Following open = following;
    Executor lane = call.request() instanceof Request.Query ? workers : Runnable::run;
    lane.execute(
        () -> {
          outbox.accept(respond(call, open));
          whenAnswered.run();
        });
  }

  void leave() {
    if (following != null) {
      following.session().unsubscribe(following.as());
      following = null;
    }
  }

  private String respond(Call call, @Nullable Following open) {
    try {
      return Json.write(new Event.Reply(call.id(), answer(call.request(), open)));
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      return refusal(call.id(), failure);
    }
  }

  private String refusal(long id, Throwable failure) {
    String message =
        failure instanceof InvalidFlowException invalid
            ? invalid.getMessage()
            : engine.faults().explain("The server", failure).getMessage();
    return Json.write(new Event.Refusal(id, message));
  }

  private Answer answer(Request request, @Nullable Following open) {
    switch (request) {
      case Request.OfWorkspace ofWorkspace -> {
        return answer(ofWorkspace);
      }
      case Request.Query query -> {
        return answer(query, required(open).session().results());
      }
      case Request.OfFlow command -> carryOut(command, required(open));
      case Request.Open(String file, String client) -> open(file, client);
      case Request.Leave() -> leave();
    }
    return ACCEPTED;
  }

  private Answer answer(Request.OfWorkspace request) {
    return switch (request) {
      case Request.ListFlows() -> store.list();
      case Request.ListDataFiles() -> DataFolders.list(engine.workspace().root());
      case Request.CreateFlow(String name, Optional<String> template) ->
          new Answer.Saved(store.create(name, template));
      case Request.ImportFlow(String fileName, String content) ->
          new Answer.Saved(store.importFlow(fileName, content));
      case Request.DuplicateFlow(String file, String name) ->
          new Answer.Saved(store.duplicate(file, name));
      case Request.RenameFlow(String file, String name) ->
          new Answer.Saved(sessions.rename(file, name));
      case Request.DeleteFlow(String file) -> new Answer.Saved(sessions.delete(file));
      case Request.RestoreFlow(String file) -> new Answer.Saved(sessions.restore(file));
    };
  }

  private Answer answer(Request.Query query, FlowResults results) {
    return switch (query) {
      case Request.DescribeForm(String node) -> Descriptions.form(engine, results.plan(), node);
      case Request.DescribeResults(String node) ->
          Descriptions.results(engine.catalog(), node, results.summary(node));
      case Request.ReadPage page -> Pages.read(results.table(page.node(), page.port()), page);
      case Request.ProfileColumns(String node, String port, Request.Span columns) ->
          ColumnProfiles.of(results.table(node, port), columns);
      case Request.Among among -> SelectedRows.answer(results, among);
      case Request.Select select -> SelectedRows.select(results, select);
    };
  }

  private static void carryOut(Request.OfFlow command, Following open) {
    switch (command) {
      case Request.Edit edit -> open.session().edit(open.as().client(), edit);
      case Request.Start(List<String> targets) -> open.session().start(targets);
      case Request.GiveParameters give -> open.session().giveParameters(give.values());
      case Request.ChooseVenue(boolean onCluster) -> open.session().chooseVenue(onCluster);
      case Request.Stop() -> open.session().stop();
      case Request.WrapUp(String node) -> open.session().wrapUp(node);
    }
  }

  private void open(String file, String client) {
    leave();
    Subscriber subscriber = new Subscriber(client, outbox);
    following = new Following(sessions.subscribe(file, subscriber), subscriber);
  }

  private static Following required(@Nullable Following open) {
    if (open == null) {
      throw new ProblemException("Open a flow first.");
    }
    return open;
  }
}
