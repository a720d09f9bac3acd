package dev.tarn.format.lines;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.Quoting;
import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import dev.tarn.format.RewriteCheck;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One column's value in the current record. It reads strings, and the plainest spellings of numbers
 * and dates, straight from bytes; any other text goes to the format's own parser.
 */
public final class Cell {
  /** How a read went. */
  public enum Outcome {
    EXACT,
    /** The text had invalid bytes, which became replacement characters. */
    REPAIRED,
    MALFORMED
  }

  private enum Form {
    OBJECT,
    LONG,
    DOUBLE,
    UTF8
  }

  private static final int MAX_LONG_DIGITS = 18;
  private static final long MAX_EXACT_DOUBLE = 1L << 53;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(MAX_LONG_DIGITS + 1).toArray();

  private final FileColumn column;
  private final DataType.Kind kind;
  private final FieldParser parser;
  private final boolean readsPlainText;
  private Form form = Form.OBJECT;
  private @Nullable Object object;
  private long number;
  private int scale;
  private double real;
  private byte[] bytes = {};
  private int start;
  private int end;

  /** Makes a cell. With {@code readsPlainText}, the parser must agree on what plain text means. */
  public Cell(FileColumn column, FieldParser parser, boolean readsPlainText) {
    this.column = column;
    this.kind = column.type().kind();
    this.parser = parser;
    this.readsPlainText = readsPlainText;
  }

  public FileColumn column() {
    return column;
  }

  public void set(@Nullable Object value) {
    set(value, bytes, start, start);
  }

  /** Takes a value that was read elsewhere, with its text for {@link #problem}. */
  public void set(@Nullable Object value, byte[] source, int from, int to) {
    form = Form.OBJECT;
    object = value;
    bytes = source;
    start = from;
    end = to;
  }

  /** Takes a value's text. The bytes must stay as they are until the cell is stored. */
  public Outcome read(byte[] source, int from, int to) {
    bytes = source;
    start = from;
    end = to;
    if (readsPlainText && readPlain()) {
      return Outcome.EXACT;
    }
    set(parser.parse(Bytes.text(source, from, to)), source, from, to);
    if (object == null) {
      return Outcome.MALFORMED;
    }
    return Bytes.isUtf8(source, from, to) ? Outcome.EXACT : Outcome.REPAIRED;
  }

  /** Returns what was wrong with the last text read. */
  public String problem() {
    String text = Bytes.text(bytes, start, end);
    return Bytes.isUtf8(bytes, start, end)
        ? BadRecords.badValue(column.name(), text, column.type())
        : "The column %s holds %s, which is not valid UTF-8. State the table's encoding."
            .formatted(Quoting.name(column.name()), BadRecords.excerpt(text));
  }

  /** Returns a sentence on it if the last text read had digits that its value lacks. */
  Optional<String> lostDigits() {
    return form == Form.OBJECT && object != null
        ? RewriteCheck.lostDigits(
            column.name(), Bytes.text(bytes, start, end), object, column.type())
        : Optional.empty();
  }

  public void store(Batch batch, int index, int row) {
    switch (form) {
      case OBJECT -> batch.set(index, row, object);
      case LONG -> batch.setLong(index, row, number);
      case DOUBLE -> batch.setDouble(index, row, real);
      case UTF8 -> batch.setUtf8(index, row, bytes, start, end - start);
    }
  }

  private boolean readPlain() {
    form = Form.LONG;
    return switch (kind) {
      case TINYINT -> readInteger() && number == (byte) number;
      case SMALLINT -> readInteger() && number == (short) number;
      case INT -> readInteger() && number == (int) number;
      case BIGINT -> readInteger();
      case DECIMAL -> readDecimal((DecimalType) column.type());
      case DOUBLE -> readDouble();
      case DATE -> readDate();
      case STRING -> {
        form = Form.UTF8;
        yield Bytes.isUtf8(bytes, start, end);
      }
      default -> false;
    };
  }

  private boolean readInteger() {
    return readDigits() && scale == 0;
  }

  private boolean readDecimal(DecimalType type) {
    if (type.precision() > MAX_LONG_DIGITS || !readDigits() || scale > type.scale()) {
      return false;
    }
    int missingDigits = type.scale() - scale;
    boolean fits = Math.abs(number) < POWERS_OF_TEN[type.precision() - missingDigits];
    number *= POWERS_OF_TEN[missingDigits];
    return fits;
  }

  /** Both operands are exact as doubles, so their quotient is rounded correctly. */
  private boolean readDouble() {
    if (!readDigits() || Math.abs(number) > MAX_EXACT_DOUBLE) {
      return false;
    }
    form = Form.DOUBLE;
    real = Math.copySign((double) number / POWERS_OF_TEN[scale], bytes[start] == '-' ? -1 : 1);
    return true;
  }

  /** Reads {@code [-]d+[.d+]} as an unscaled number and its scale. */
  private boolean readDigits() {
    boolean negative = start < end && bytes[start] == '-';
    int first = negative ? start + 1 : start;
    if (first == end || end - first > MAX_LONG_DIGITS) {
      return false;
    }
    long value = 0;
    scale = 0;
    for (int at = first; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (bytes[at] == '.' && scale == 0 && at > first && at < end - 1) {
        scale = end - 1 - at;
      } else {
        return false;
      }
    }
    number = negative ? -value : value;
    return true;
  }

  private boolean readDate() {
    if (end - start != "yyyy-MM-dd".length()
        || bytes[start + 4] != '-'
        || bytes[start + 7] != '-') {
      return false;
    }
    int year = digitsAt(start, 4);
    int month = digitsAt(start + 5, 2);
    int day = digitsAt(start + 8, 2);
    if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return false;
    }
    number = LocalDate.of(year, month, day).toEpochDay();
    return true;
  }

  private int digitsAt(int from, int count) {
    int value = 0;
    for (int at = from; at < from + count; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
