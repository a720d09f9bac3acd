package dev.tarn.format.csv;

import dev.tarn.api.Condition;
import dev.tarn.format.csv.CsvDialect.StrayQuotes;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Splits one record of UTF-8 into fields. A field is a range of the record, or of a scratch buffer
 * if it had to be unescaped.
 */
final class CsvFields {
  private final CsvDialect dialect;
  private final byte[] separator;
  private final int quote;
  private final byte[] nullValue;
  private final byte[] emptyValue;
  private final int maxColumns;
  private final int maxCharsPerColumn;
  private byte[] record = {};
  private int recordEnd;
  private byte[] scratch = new byte[256];
  private int scratchEnd;
  private byte[][] sources = new byte[32][];
  private int[] starts = new int[32];
  private int[] ends = new int[32];
  private int count;
  private boolean open;
  private boolean hasStrayQuote;
  private boolean sawEscape;

  CsvFields(CsvOptions options) {
    dialect = options.dialect;
    separator = Bytes.utf8(dialect.separator());
    quote = dialect.quote();
    nullValue = Bytes.utf8(options.nullValue);
    emptyValue = Bytes.utf8(options.emptyValue.orElse(""));
    maxColumns = options.maxColumns;
    maxCharsPerColumn = options.maxCharsPerColumn;
  }

  void split(byte[] bytes, int from, int to) {
    record = bytes;
    recordEnd = to;
    scratchEnd = 0;
    count = 0;
    open = false;
    hasStrayQuote = false;
    for (int at = from; at <= to && count <= maxColumns; at += separator.length) {
      if (dialect.trimLeading()) {
        at = skipBlanks(at);
      }
      at = at < to && bytes[at] == quote ? readQuoted(at + 1) : readUnquoted(at);
    }
  }

  int count() {
    return count;
  }

  /** Returns whether the record ended inside quotes. */
  boolean isOpen() {
    return open;
  }

  /** Returns whether a quote was stray or left open. */
  boolean hasBadQuote() {
    return hasStrayQuote || open;
  }

  /** Refuses what the options forbid in any parse mode. The supplier names the record. */
  void checkAllowed(Supplier<String> record) {
    if (count > maxColumns) {
      throw Condition.MALFORMED_CSV_RECORD.error(
          "%s has more than %d fields. Check the separator, or raise the option `maxColumns`."
              .formatted(record.get(), maxColumns));
    } else if (maxCharsPerColumn >= 0
        && texts().stream().anyMatch(text -> text != null && text.length() > maxCharsPerColumn)) {
      throw Condition.MALFORMED_CSV_RECORD.error(
          "%s has a value of more than %d characters. Raise the option `maxCharsPerColumn`."
              .formatted(record.get(), maxCharsPerColumn));
    } else if (hasStrayQuote && dialect.strayQuotes() == StrayQuotes.RAISE_ERROR) {
      throw Condition.FAILED_READ_FILE.error(
          record.get()
              + " has an unescaped quote inside a quoted value. Escape it, or change the option `unescapedQuoteHandling`.");
    }
  }

  boolean isNull(int field) {
    return Bytes.equal(sources[field], starts[field], ends[field], nullValue);
  }

  Cell.Outcome read(int field, Cell cell) {
    return cell.read(sources[field], starts[field], ends[field]);
  }

  @Nullable String text(int field) {
    return isNull(field) ? null : Bytes.text(sources[field], starts[field], ends[field]);
  }

  List<@Nullable String> texts() {
    List<@Nullable String> texts = new ArrayList<>();
    for (int field = 0; field < count; field++) {
      texts.add(text(field));
    }
    return texts;
  }

  /** Returns the first quote that is not escaped, in bytes that lie inside quotes. */
  int findQuote(byte[] bytes, int from, int to) {
    sawEscape = false;
    int at = from;
    while (at < to) {
      if (isEscape(bytes, at, to, dialect.doubledQuotes())) {
        sawEscape = true;
        at += 2;
      } else if (bytes[at] == quote) {
        return at;
      } else {
        at++;
      }
    }
    return to;
  }

  int separatorLength() {
    return separator.length;
  }

  boolean isSeparatorAt(byte[] bytes, int at, int to) {
    return Bytes.startsWith(bytes, at, to, separator);
  }

  private int readUnquoted(int from) {
    int next = findSeparator(from);
    int to = trimEnd(from, next);
    if (from == to) {
      add(nullValue, 0, nullValue.length);
    } else {
      add(record, from, to);
    }
    return next;
  }

  private int readQuoted(int from) {
    int closing = findQuote(record, from, recordEnd);
    open |= closing == recordEnd;
    if (closing == recordEnd || !endsField(skipBlanks(closing + 1))) {
      return readIrregular(from);
    } else if (sawEscape) {
      int first = scratchEnd;
      for (int at = from; at < closing; at++) {
        at += isEscape(record, at, closing, dialect.doubledQuotes()) ? 1 : 0;
        append(at, at + 1);
      }
      addQuoted(scratch, first, scratchEnd);
    } else {
      addQuoted(record, from, closing);
    }
    return skipBlanks(closing + 1);
  }

  /** Reads a quoted value that has a stray quote or no closing one, as Spark does. */
  private int readIrregular(int from) {
    int first = scratchEnd;
    // Kept only if the value proves to be text that merely starts with a quote.
    append(from - 1, from);
    for (int at = from; at < recordEnd; at++) {
      if (isEscape(record, at, recordEnd, false)) {
        at++;
      } else if (record[at] == quote && !isLiteralQuote(at)) {
        int next = skipBlanks(at + 1);
        if (endsField(next)) {
          addQuoted(scratch, first + 1, scratchEnd);
          return next;
        }
        hasStrayQuote = true;
        if (dialect.strayQuotes() != StrayQuotes.STOP_AT_CLOSING_QUOTE) {
          return readUpToSeparator(first, at, next);
        }
      }
      append(at, at + 1);
    }
    open = true;
    // A quote that is the last byte of its record stands for itself.
    addQuoted(scratch, from == recordEnd ? first : first + 1, scratchEnd);
    return recordEnd;
  }

  /** Of a run of unescaped quotes, only the last can close a value. */
  private boolean isLiteralQuote(int at) {
    return at + 1 < recordEnd && record[at + 1] == quote;
  }

  private int readUpToSeparator(int first, int strayQuote, int rest) {
    int next = findSeparator(rest);
    if (dialect.strayQuotes() == StrayQuotes.SKIP_VALUE) {
      add(nullValue, 0, nullValue.length);
    } else {
      append(strayQuote, trimEnd(strayQuote, next));
      add(scratch, first, scratchEnd);
    }
    return next;
  }

  /** Returns whether this byte only makes the next one literal. */
  private boolean isEscape(byte[] bytes, int at, int to, boolean doubledQuotes) {
    int current = bytes[at];
    if (current == dialect.escape() || (doubledQuotes && current == quote)) {
      if (at + 1 < to && bytes[at + 1] == quote) {
        return true;
      }
    }
    return current == dialect.escapeEscape() && at + 1 < to && bytes[at + 1] == dialect.escape();
  }

  private int findSeparator(int from) {
    return Bytes.indexOf(record, from, recordEnd, separator);
  }

  private boolean endsField(int at) {
    return at == recordEnd || isSeparatorAt(record, at, recordEnd);
  }

  private int skipBlanks(int from) {
    int at = from;
    while (at < recordEnd && Bytes.isBlank(record[at]) && !endsField(at)) {
      at++;
    }
    return at;
  }

  private int trimEnd(int from, int to) {
    int end = to;
    while (dialect.trimTrailing() && end > from && Bytes.isBlank(record[end - 1])) {
      end--;
    }
    return end;
  }

  private void append(int from, int to) {
    int needed = scratchEnd + to - from;
    if (needed > scratch.length) {
      scratch = Arrays.copyOf(scratch, needed + needed / 2);
    }
    System.arraycopy(record, from, scratch, scratchEnd, to - from);
    scratchEnd = needed;
  }

  private void addQuoted(byte[] source, int from, int to) {
    if (from == to) {
      add(emptyValue, 0, emptyValue.length);
    } else {
      add(source, from, to);
    }
  }

  private void add(byte[] source, int from, int to) {
    if (count == starts.length) {
      sources = Arrays.copyOf(sources, count * 2);
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
    }
    // Storing a reference costs a barrier, and it is nearly always the one that is there.
    if (sources[count] != source) {
      sources[count] = source;
    }
    starts[count] = from;
    ends[count++] = to;
  }
}
