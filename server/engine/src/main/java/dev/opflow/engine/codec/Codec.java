package dev.opflow.engine.codec;

import dev.opflow.api.table.Column;
import dev.opflow.engine.catalog.Catalog;
import java.util.List;

/** Stores records of plain data. Only the records that operators declare are ever made. */
public final class Codec {
  private final Kinds kinds;

  /** A codec for the records of these operators. */
  public Codec(Catalog catalog) {
    this.kinds = new Kinds(catalog);
  }

  /**
   * A record as a document.
   *
   * @throws IllegalArgumentException if it holds anything but plain data of declared kinds
   */
  public Document write(Record value) {
    return new Encoder(kinds, List.of()).document(value);
  }

  /**
   * The record in a document. Any other exception means that the document is damaged.
   *
   * @throws ProblemException if it needs an operator, or a version of one, that is not installed
   */
  public <R extends Record> R read(Document document, Class<R> type) {
    return type.cast(new Decoder(kinds, document, List.of()).document(type));
  }

  /**
   * As {@link #write}, in one piece.
   *
   * @param known columns that the reader will have. They are referred to by position, which leaves
   *     out all the steps behind them
   */
  public byte[] encode(Record value, List<Column> known) {
    return new Encoder(kinds, known).document(value).joined();
  }

  /** The record that {@link #encode} was given, with the same known columns. */
  public <R extends Record> R decode(byte[] content, Class<R> type, List<Column> known) {
    return type.cast(new Decoder(kinds, Document.split(content), known).document(type));
  }
}
