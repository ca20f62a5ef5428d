package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Locale;

/** A place in the bytes of a cell, which moves on over what it recognises. */
final class Letters {
  /** What {@link #number} gives where no digit stands. */
  static final int NO_NUMBER = -1;

  private static final int MAX_DIGITS = 9;

  private byte[] bytes = {};
  private int at;
  private int end;
  private int digits;

  void reset(byte[] newBytes, int start, int newEnd) {
    bytes = newBytes;
    at = start;
    end = newEnd;
  }

  boolean isOver() {
    return at == end;
  }

  /** The next byte, or 0 at the end. */
  int peek() {
    return at < end ? bytes[at] : 0;
  }

  boolean isAtLetter() {
    int lower = peek() | 0x20;
    return lower >= 'a' && lower <= 'z';
  }

  /** Moves over that byte, if it comes next. */
  boolean skip(int letter) {
    boolean found = at < end && bytes[at] == letter;
    at += found ? 1 : 0;
    return found;
  }

  /** Moves over those bytes, if they come next. */
  boolean skip(byte[] word) {
    int after = at + word.length;
    boolean found = after <= end && Arrays.equals(bytes, at, after, word, 0, word.length);
    at = found ? after : at;
    return found;
  }

  /** Moves over any of these ASCII signs, and says whether there was one. */
  boolean skipAny(String signs) {
    int start = at;
    while (at < end && signs.indexOf(bytes[at]) >= 0) {
      at++;
    }
    return at > start;
  }

  /** Reads up to nine digits. */
  int number() {
    int value = 0;
    for (digits = 0; digits < MAX_DIGITS && peek() >= '0' && peek() <= '9'; digits++) {
      value = 10 * value + bytes[at++] - '0';
    }
    return digits == 0 ? NO_NUMBER : value;
  }

  /** How many digits the last number had. */
  int digits() {
    return digits;
  }

  /** Reads a run of ASCII letters, in lower case. */
  String word() {
    int start = at;
    while (isAtLetter()) {
      at++;
    }
    return start == at
        ? ""
        : new String(bytes, start, at - start, US_ASCII).toLowerCase(Locale.ROOT);
  }
}
