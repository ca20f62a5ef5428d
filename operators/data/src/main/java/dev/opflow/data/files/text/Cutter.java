package dev.opflow.data.files.text;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.SharedFile;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.layout.Layout;
import dev.opflow.data.files.text.Seams.Scan;
import dev.opflow.data.files.text.Stretch.Bottom;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Cuts large text files into stretches. The driver looks only for line ends; tasks find the
 * encoding, the lines and the table's end, each in one job for all files.
 */
public final class Cutter {
  private final Cluster cluster;
  private final Tasks tasks;

  private record Range(SharedFile file, long from, long to) {
    Stretch in(String encoding) {
      return new Stretch(file, encoding, from, to, Onset.TOP, Bottom.open());
    }
  }

  /** The work of the tasks, with all that they need for it. */
  private record Tasks(
      Optional<String> encoding,
      DelimitedFile.Options delimited,
      Layout.Options layout,
      Workers workers) {
    /** The file's encoding, unless that forbids cutting it. */
    Optional<String> encodingToCut(SharedFile file) {
      return file.read(
          workers,
          new Inferences(),
          visit -> {
            TextFile text = new TextFile(visit, encoding);
            return text.canBeCut() ? Optional.of(text.encoding()) : Optional.empty();
          });
    }

    Scan scan(Stretch stretch) {
      return stretch
          .file()
          .read(workers, new Inferences(), visit -> Scan.of(open(visit, stretch), stretch));
    }

    Bottom bottom(Stretch tail) {
      Inferences said = new Inferences();
      long lastLine = tail.file().read(workers, said, visit -> open(visit, tail).lastLine(tail));
      return new Bottom(lastLine, said);
    }

    private DelimitedFile open(Visit visit, Stretch stretch) throws IOException {
      return new DelimitedFile(
          visit, new TextFile(visit, Optional.of(stretch.encoding())), delimited, layout);
    }
  }

  /** A cutter of files that are to be read with these settings. */
  public Cutter(
      Cluster cluster,
      Optional<String> encoding,
      DelimitedFile.Options delimited,
      Layout.Options layout,
      Workers workers) {
    this.cluster = cluster;
    this.tasks = new Tasks(encoding, delimited, layout, workers);
  }

  /** Stretches of about that many bytes at most, for those of the files that can be cut. */
  public Map<SharedFile, List<Stretch>> cut(List<SharedFile> files, long bytes) {
    Map<SharedFile, List<Range>> ranges = ranges(files, bytes);
    Map<SharedFile, Seams> seams = new LinkedHashMap<>();
    Iterator<Optional<String>> encodings =
        inTasks(List.copyOf(ranges.keySet()), Tasks::encodingToCut).iterator();
    ranges.forEach(
        (file, own) ->
            encodings.next().ifPresent(encoding -> seams.put(file, seams(own, encoding))));
    settle(seams.values());
    Map<SharedFile, Bottom> bottoms = bottoms(seams.values());
    Map<SharedFile, List<Stretch>> stretches = new HashMap<>();
    seams.forEach(
        (file, settled) -> {
          Bottom bottom = bottoms.getOrDefault(file, Bottom.open());
          stretches.put(
              file,
              settled.joined(tasks.layout().lastLineOrEnd()).stream()
                  .map(stretch -> stretch.with(bottom))
                  .toList());
        });
    return stretches;
  }

  private static Seams seams(List<Range> ranges, String encoding) {
    return new Seams(ranges.stream().map(range -> range.in(encoding)).toList());
  }

  /** The ranges of the files that have more than one. */
  private Map<SharedFile, List<Range>> ranges(List<SharedFile> files, long bytes) {
    Map<SharedFile, List<Range>> ranges = new LinkedHashMap<>();
    for (SharedFile file : files) {
      List<Range> own =
          file.read(tasks.workers(), new Inferences(), visit -> ranges(file, visit, bytes));
      if (own.size() > 1) {
        ranges.put(file, own);
      }
    }
    return ranges;
  }

  /** Ranges of about equal size that end with a line. */
  private static List<Range> ranges(SharedFile file, Visit visit, long bytes) throws IOException {
    long step =
        FileBytes.isGzipped(visit)
            ? file.size()
            : Math.ceilDiv(file.size(), Math.ceilDiv(file.size(), bytes));
    List<Range> ranges = new ArrayList<>();
    for (long from = 0; from < file.size(); from = ranges.getLast().to()) {
      long near = Math.min(file.size(), (from / step + 1) * step);
      ranges.add(new Range(file, from, afterLineEnd(visit, near, file.size())));
    }
    return ranges;
  }

  private static long afterLineEnd(Visit visit, long from, long size) throws IOException {
    try (InputStream bytes = new BufferedInputStream(FileBytes.range(visit, from, size))) {
      long at = from;
      boolean sawBreak = false;
      for (int next; (next = bytes.read()) >= 0 && (!sawBreak || next == '\n'); at++) {
        sawBreak = ByteSearch.isBreak((byte) next);
      }
      return at;
    }
  }

  private void settle(Collection<Seams> files) {
    while (!unsettled(files).isEmpty()) {
      Iterator<Scan> scans = inTasks(unsettled(files), Tasks::scan).iterator();
      files.forEach(seams -> seams.settle(scans));
    }
  }

  private static List<Stretch> unsettled(Collection<Seams> files) {
    return files.stream().flatMap(seams -> seams.unsettled().stream()).toList();
  }

  private Map<SharedFile, Bottom> bottoms(Collection<Seams> files) {
    Map<SharedFile, Bottom> bottoms = new HashMap<>();
    if (tasks.layout().lastLine().isEmpty()) {
      List<Stretch> tails = files.stream().flatMap(seams -> seams.tail().stream()).toList();
      Iterator<Bottom> found = inTasks(tails, Tasks::bottom).iterator();
      tails.forEach(tail -> bottoms.put(tail.file(), found.next()));
    }
    return bottoms;
  }

  private interface Task<T, R> extends BiFunction<Tasks, T, R>, Serializable {}

  private <T, R> List<R> inTasks(List<T> items, Task<T, R> task) {
    Tasks portable = tasks;
    return items.isEmpty()
        ? List.of()
        : cluster.spread(items).gather((_, item) -> task.apply(portable, item));
  }
}
