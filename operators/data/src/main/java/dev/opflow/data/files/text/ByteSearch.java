package dev.opflow.data.files.text;

import dev.opflow.data.files.cells.Words;

/** Finds the first of three bytes, looking at eight at a time. */
final class ByteSearch {
  private ByteSearch() {}

  /** The index of the first line break or wanted byte from {@code start} on, or else the limit. */
  static int breakOr(byte wanted, byte[] bytes, int start, int limit) {

    int at = start;
    for (; at + Long.BYTES <= limit; at += Long.BYTES) {
      long word = Words.at(bytes, at);
      long hits =
          Words.matches(word, wanted & 0xFF)
              | Words.matches(word, '\n')
              | Words.matches(word, '\r');
      if (hits != 0) {
        return at + Words.first(hits);
      }
    }
    while (at < limit && bytes[at] != wanted && !isBreak(bytes[at])) {
      at++;
    }
    return at;
  }

  /** A bit for each of the 64 bytes from there on, set at a line break or the wanted byte. */
  static long breaksOr(int wanted, byte[] bytes, int start) {
    long hits = 0;
    for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
      long word = Words.at(bytes, start + offset);
      hits |=
          Words.bits(
                  Words.matches(word, wanted)
                      | Words.matches(word, '\n')
                      | Words.matches(word, '\r'))
              << offset;
    }
    return hits;
  }

  static boolean isBreak(byte letter) {
    return letter == '\n' || letter == '\r';
  }
}
