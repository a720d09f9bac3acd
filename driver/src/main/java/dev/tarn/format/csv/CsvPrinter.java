package dev.tarn.format.csv;

import static dev.tarn.format.csv.CsvDialect.NONE;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.format.FileColumn;
import dev.tarn.format.csv.CsvOptions.LineBreaks;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Bytes;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes rows as records. */
final class CsvPrinter {
  private final CsvOptions options;
  private final CsvDialect dialect;
  private final List<FileColumn> columns;
  private final List<Function<Object, String>> printers;
  private final int width;

  CsvPrinter(CsvOptions options, List<FileColumn> columns) {
    this.options = options;
    this.dialect = options.dialect;
    this.columns = columns;
    this.printers = columns.stream().map(column -> options.values.printer(column.type())).toList();
    this.width = columns.stream().mapToInt(FileColumn::position).max().orElse(-1) + 1;
  }

  String header() {
    return join(i -> columns.get(i).name());
  }

  String print(@Nullable Object[] row) {
    return join(i -> row[i] == null ? null : printers.get(i).apply(row[i]));
  }

  /** Returns a row as a line that a reader neither skips nor takes for more than one record. */
  String printLine(@Nullable Object[] row) {
    String record = print(row);
    if (record.trim().isEmpty() && dialect.quote() != NONE) {
      int firstEnd =
          record.contains(dialect.separator())
              ? record.indexOf(dialect.separator())
              : record.length();
      return (char) dialect.quote()
          + record.substring(0, firstEnd)
          + (char) dialect.quote()
          + record.substring(firstEnd);
    } else if (record.trim().isEmpty()) {
      throw unwritable(
          "a row that is blank", "Set the option `nullValue`, or remove the option `quote`.");
    } else if (options.lineBreaks == LineBreaks.NEVER && breaksLine(record)) {
      throw unwritable("a value with a line break", "Remove the option `multiLine`.");
    } else if (options.lineBreaks == LineBreaks.WELL_FORMED
        && record.length() > CsvOptions.WELL_FORMED_LIMIT / 3
        && breaksLine(record)
        && Bytes.utf8(record).length > CsvOptions.WELL_FORMED_LIMIT) {
      throw unwritable(
          "a row of over 1 MiB with a line break", "Set the option `multiLine` to 'true'.");
    }
    return record;
  }

  private String join(IntFunction<@Nullable String> textOfColumn) {
    @Nullable String[] texts = new String[width];
    for (int i = 0; i < columns.size(); i++) {
      texts[columns.get(i).position()] = textOfColumn.apply(i);
    }
    StringBuilder record = new StringBuilder(16 * width);
    for (int field = 0; field < width; field++) {
      record.append(field == 0 ? "" : dialect.separator());
      String text = texts[field];
      if (text == null) {
        append(record, options.nullValue, looksLikeComment(record, options.nullValue));
      } else {
        appendTrimmed(record, text);
      }
    }
    return record.toString();
  }

  /** Spark chooses to quote before it trims the end, and looks for a comment before it trims. */
  private void appendTrimmed(StringBuilder record, String text) {
    int start = 0;
    int end = text.length();
    while (options.trimLeadingOnWrite && start < end && text.charAt(start) <= ' ') {
      start++;
    }
    while (options.trimTrailingOnWrite && start < end && text.charAt(end - 1) <= ' ') {
      end--;
    }
    if (start == end) {
      appendEmpty(record);
      return;
    }
    String cut = text.substring(end);
    append(
        record,
        text.substring(start, end),
        looksLikeComment(record, text) || breaksLine(cut) || cut.contains(dialect.separator()));
  }

  private boolean looksLikeComment(StringBuilder record, String text) {
    return record.isEmpty() && options.comment == NONE && text.startsWith("#");
  }

  private void appendEmpty(StringBuilder record) {
    String text = options.emptyValue.orElse("");
    if (text.length() > 1
        && text.charAt(0) == dialect.quote()
        && text.charAt(text.length() - 1) == dialect.quote()) {
      record.append(text);
    } else {
      append(record, text, options.emptyValue.isEmpty() || looksLikeComment(record, text));
    }
  }

  private void append(StringBuilder record, String text, boolean preferQuotes) {
    boolean isAmbiguous =
        breaksLine(text)
            || runsIntoSeparator(text)
            || (record.isEmpty() && startsWith(text, options.comment));
    if (dialect.quote() == NONE && isAmbiguous) {
      throw unwritable(
          "the value " + BadRecords.excerpt(text) + " without quotes",
          "Remove the option `quote`.");
    }
    boolean quoted =
        isAmbiguous
            || preferQuotes
            || options.quoteAll
            || (options.escapeQuotes
                ? text.indexOf(dialect.quote()) >= 0
                : startsWith(text, dialect.quote()));
    if (quoted && dialect.quote() != NONE) {
      appendQuoted(record, text);
    } else {
      record.append(text);
    }
  }

  private void appendQuoted(StringBuilder record, String text) {
    record.append((char) dialect.quote());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == dialect.quote() && dialect.escape() == NONE) {
        throw unwritable("the quote in " + BadRecords.excerpt(text), "Remove the option `escape`.");
      } else if (character == dialect.quote()) {
        record.append((char) dialect.escape());
      } else if (character == dialect.escape() && dialect.escapeEscape() != NONE) {
        record.append((char) dialect.escapeEscape());
      }
      record.append(character);
    }
    record.append((char) dialect.quote());
  }

  /** A separator such as {@code ||} is also found too early after a value that ends in a bar. */
  private boolean runsIntoSeparator(String text) {
    String separator = dialect.separator();
    return separator.length() == 1
        ? text.contains(separator)
        : (text + separator).indexOf(separator) < text.length();
  }

  private boolean breaksLine(String text) {
    String stated = options.files.lineSeparator();
    return text.indexOf('\n') >= 0
        || text.indexOf('\r') >= 0
        || (stated != null && text.contains(stated));
  }

  private static boolean startsWith(String text, int character) {
    return !text.isEmpty() && text.charAt(0) == character;
  }

  private static TarnException unwritable(String what, String remedy) {
    return Condition.INVALID_OPERATION.error(
        "With these CSV options, " + what + " would not read back as it was written. " + remedy);
  }
}
