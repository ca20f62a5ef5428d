package dev.opflow.engine.components;

import java.io.File;

/**
 * Where the relative paths of one flow file start.
 *
 * @param prefix the way there from the planned flow's folder, with its closing slash
 */
record Folder(String prefix) {
  static final Folder PLANNED = new Folder("");

  /** A path that this folder's file states, as the planned flow would state it. */
  String resolve(String path) {
    return path.startsWith("~/") || new File(path).isAbsolute() ? path : prefix + path;
  }

  /** The folder of a file that this folder's file names. */
  Folder ofFile(String path) {
    String resolved = resolve(path);
    int end = Math.max(resolved.lastIndexOf('/'), resolved.lastIndexOf(File.separatorChar));
    return new Folder(resolved.substring(0, end + 1));
  }
}
