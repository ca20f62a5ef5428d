package dev.opflow.engine.components;

import java.io.File;

/**
 * Where the relative paths of one flow file start.
 *
 * @param prefix the way there from the planned flow's folder, with its closing slash
 */
public record Folder(String prefix) {
  /** The folder of the planned flow. */
  public static final Folder PLANNED = new Folder("");

  /** A path that this folder's file states, as the planned flow would state it. */
  public String resolve(String path) {
    return path.startsWith("~/") || new File(path).isAbsolute() ? path : prefix + path;
  }

  /** The folder of a file that this folder's file names. */
  public Folder ofFile(String path) {
    String resolved = resolve(path);
    int end = Math.max(resolved.lastIndexOf('/'), resolved.lastIndexOf(File.separatorChar));
    return new Folder(resolved.substring(0, end + 1));
  }
}
