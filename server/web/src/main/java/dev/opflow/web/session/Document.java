package dev.opflow.web.session;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Migration;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.web.protocol.Event;
import dev.opflow.web.protocol.Request;
import dev.opflow.web.store.FlowStore;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A flow file that is being edited, whose every change the tabs hear of. It notices changes on
 * disk, and never overwrites one unseen. The session's monitor guards it.
 */
final class Document {
  private final Engine engine;
  private final FlowStore store;
  private final Audience audience;
  private final Map<String, Long> lastSequences = new HashMap<>();
  private String file;
  private FlowFile content;
  private byte[] onDisk;
  private long revision = 1;

  /** Why the file on disk cannot be used just now. */
  private Optional<String> trouble = Optional.empty();

  /** The flow at one moment. */
  record Draft(String file, long revision, FlowFile content) {}

  Document(Engine engine, FlowStore store, String file, Audience audience) {
    this.engine = engine;
    this.store = store;
    this.audience = audience;
    this.file = file;
    this.onDisk = FlowFile.readBytes(store.existing(file));
    this.content = FlowFile.parse(onDisk);
  }

  Draft draft() {
    return new Draft(file, revision, content);
  }

  void sendTo(Subscriber subscriber) {
    long lastSequence = lastSequences.getOrDefault(subscriber.client(), 0L);
    subscriber.send(new Event.Snapshot(file, revision, content.document(), lastSequence));
    trouble.map(Event.Unreadable::new).ifPresent(subscriber::send);
  }

  void takeUpDisk() {
    if (reload()) {
      audience.forEach(this::sendTo);
    }
  }

  /** Makes all the changes and saves them, or throws and changes nothing. A repeat is skipped. */
  void edit(String client, Request.Edit edit) {
    if (edit.sequence() < 1) {
      throw new ProblemException(
          "The sequence of a client's edits starts at 1, not at %d.".formatted(edit.sequence()));
    } else if (edit.sequence() <= lastSequences.getOrDefault(client, 0L)) {
      return;
    }
    long saved =
        store.exclusively(
            file,
            () -> {
              takeUpDisk();
              save(edit.changes());
              return revision;
            });
    lastSequences.put(client, edit.sequence());
    audience.tell(new Event.Edited(saved, client, edit.sequence(), edit.changes()));
  }

  /** Gives the new file. */
  String rename(String name) {
    file = store.rename(file, name);
    reload();
    audience.forEach(this::sendTo);
    return file;
  }

  /** Gives its file in the trash. */
  String delete() {
    String trashed = store.delete(file);
    takeUpDisk();
    return trashed;
  }

  /**
   * Tells whether anything has changed. Nodes of an operator's earlier version are brought up to
   * date, which is saved only with the next edit.
   */
  private boolean reload() {
    Optional<String> before = trouble;
    try {
      byte[] found = FlowFile.readBytes(store.existing(file));
      boolean same = before.isEmpty() && Arrays.equals(found, onDisk);
      FlowFile current = Migration.of(same ? content : FlowFile.parse(found), engine.catalog());
      if (same && current.equals(content)) {
        return false;
      }
      accept(current, found);
      return true;
    } catch (InvalidFlowException | ProblemException unreadable) {
      trouble = Optional.ofNullable(unreadable.getMessage());
      return !trouble.equals(before);
    }
  }

  private void save(List<Change> changes) {
    if (trouble.isPresent()) {
      throw new ProblemException(
          "The edit was not saved, so as not to overwrite a change made outside the editor. "
              + trouble.get());
    }
    FlowFile edited = content.edited(changes);
    byte[] bytes = edited.bytes();
    store.save(file, bytes);
    accept(edited, bytes);
  }

  private void accept(FlowFile newContent, byte[] bytes) {
    content = newContent;
    onDisk = bytes;
    trouble = Optional.empty();
    revision++;
  }
}
