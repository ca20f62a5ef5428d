package dev.opflow.engine.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Puts a failed file operation into the user's words. */
public final class FileFailure {
  private FileFailure() {}

  /** The cause, as a clause. */
  public static String reason(IOException failure) {
    String reason =
        switch (failure) {
          case NoSuchFileException _ -> "it does not exist";
          case AccessDeniedException _ -> "permission is denied";
          case FileAlreadyExistsException _, NotDirectoryException _ ->
              "a file stands where a folder is needed";
          case FileSystemException other -> other.getReason();
          default -> failure.getMessage();
        };
    return reason == null || reason.isEmpty()
        ? "the system gave no reason"
        : Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
  }
}
