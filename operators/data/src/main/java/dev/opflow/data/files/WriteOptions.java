package dev.opflow.data.files;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import java.util.Optional;

/** How to write a file. */
public record WriteOptions(
    @Label("Guard formulas")
        @Help(
            "In CSV and TSV, puts an apostrophe before text that a spreadsheet would run as a formula")
        @Default("true")
        @Advanced
        boolean formulaGuards,
    @Label("Byte-order mark")
        @Help(
            "In CSV and TSV, tells Excel that the text is UTF-8. By default it is written if some text needs it")
        @Advanced
        Optional<Boolean> byteOrderMark,
    @Help("The name of the sheet in an Excel file") @Default("Data") @Advanced String sheet) {

  /** The defaults. */
  public static final WriteOptions DEFAULT = new WriteOptions(true, Optional.empty(), "Data");

  /** Refuses a name that Excel would. */
  public WriteOptions {
    if (!sheet.matches("(?!')[^\\[\\]:*?/\\\\\\p{Cntrl}]{1,31}(?<!')")) {
      throw new ProblemException(
          "sheet",
          "\"%s\" cannot name a sheet. Use 1 to 31 characters, and none of [ ] : * ? / \\."
              .formatted(sheet));
    }
  }

  WriteOptions withByteOrderMark(boolean hasMark) {
    return new WriteOptions(formulaGuards, Optional.of(hasMark), sheet);
  }
}
