package dev.opflow.web.session;

import dev.opflow.api.view.View;
import dev.opflow.engine.node.Monitor;
import dev.opflow.web.protocol.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The progress and the curves of one run of a node, collected until the tabs are next told. */
final class LiveNode implements Monitor {
  private static final int MAX_CURVES = 16;

  /** A longer curve keeps every second point, so memory stays bounded however long a node runs. */
  private static final int MAX_POINTS = 1_000;

  private final String node;
  private final Runnable onNews;
  private final Map<String, Curve> curves = new LinkedHashMap<>();
  private @Nullable Event view;
  private boolean viewIsNew;
  private volatile int percent;
  private volatile boolean wrapUp;

  LiveNode(String node, Runnable onNews) {
    this.node = node;
    this.onNews = onNews;
  }

  @Override
  public void progress(double fraction) {
    int reached = (int) (100 * fraction);
    if (reached != percent) {
      percent = reached;
      onNews.run();
    }
  }

  @Override
  public synchronized void trace(String curve, double x, double y) {
    if (curves.size() < MAX_CURVES || curves.containsKey(curve)) {
      curves.computeIfAbsent(curve, Curve::new).add(x, y);
      onNews.run();
    }
  }

  @Override
  public synchronized void showLive(View latest) {
    view = new Event.LiveView(node, latest);
    viewIsNew = true;
    onNews.run();
  }

  @Override
  public boolean shouldWrapUp() {
    return wrapUp;
  }

  void wrapUp() {
    wrapUp = true;
  }

  int percent() {
    return percent;
  }

  /** The points and the view that the tabs have not had yet. */
  synchronized List<Event> newPoints() {
    List<Event> traces = new ArrayList<>();
    if (view != null && viewIsNew) {
      traces.add(view);
      viewIsNew = false;
    }
    for (Curve curve : curves.values()) {
      if (curve.sent < curve.size) {
        traces.add(curve.between(curve.sent, curve.size));
        curve.sent = curve.size;
      }
    }
    return traces;
  }

  /** The points and the view that the tabs have had, for one that joins. */
  synchronized List<Event> pointsSoFar() {
    Stream<Event> traces = curves.values().stream().map(curve -> curve.between(0, curve.sent));
    return Stream.concat(traces, Stream.ofNullable(view)).toList();
  }

  private final class Curve {
    private final String name;
    private final double[] xs = new double[MAX_POINTS];
    private final double[] ys = new double[MAX_POINTS];
    private int size;
    private int sent;
    private long offered;
    private long stride = 1;

    Curve(String name) {
      this.name = name;
    }

    void add(double x, double y) {
      if (offered++ % stride != 0) {
        return;
      }
      if (size == MAX_POINTS) {
        thin();
      }
      xs[size] = x;
      ys[size++] = y;
    }

    Event.Trace between(int start, int end) {
      return new Event.Trace(
          node,
          name,
          start == 0,
          Arrays.copyOfRange(xs, start, end),
          Arrays.copyOfRange(ys, start, end));
    }

    private void thin() {
      size /= 2;
      for (int index = 0; index < size; index++) {
        xs[index] = xs[2 * index];
        ys[index] = ys[2 * index];
      }
      stride *= 2;
      sent = 0;
    }
  }
}
