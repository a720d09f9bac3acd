package dev.tarn.format.csv;

import dev.tarn.api.Condition;
import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.FieldParser;
import dev.tarn.format.lines.ParseMode;
import dev.tarn.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** CSV records in strings, read and written as in files. The results may be shared by threads. */
public final class CsvStrings {
  private CsvStrings() {}

  /** Returns the parser of a struct's fields. */
  public static Function<String, List<@Nullable Object>> parser(
      StructType type, FormatContext context) {
    CsvOptions options = CsvOptions.ofStrings(context);
    options.errors.refuseDropping("from_csv");
    List<FileColumn> columns = FileColumn.of(type);
    CsvLayout layout = new CsvLayout(columns, options.errors);
    int corruptField = options.errors.findCorruptColumn(columns);
    int width = layout.width();
    List<FieldParser> parsers =
        columns.stream().map(column -> options.values.parser(column.type())).toList();
    return record -> {
      List<@Nullable String> fields = split(record, options).texts();
      @Nullable Object[] row = new Object[columns.size()];
      boolean malformed = fields.size() != width;
      for (FileColumn column : layout.dataColumns()) {
        String text =
            layout.fieldOf(column) < fields.size() ? fields.get(layout.fieldOf(column)) : null;
        row[column.position()] = text == null ? null : parsers.get(column.position()).parse(text);
        malformed |= text != null && row[column.position()] == null;
      }
      if (malformed && options.errors.mode() == ParseMode.FAILFAST) {
        throw Condition.MALFORMED_CSV_RECORD.error(
            "The record %s does not fit the schema %s. Correct it, or set the option `mode` to 'PERMISSIVE'."
                .formatted(BadRecords.excerpt(record), type.sql()));
      } else if (malformed && corruptField >= 0 && !fields.isEmpty()) {
        row[corruptField] = record;
      }
      return Arrays.asList(row);
    };
  }

  /** Returns the printer of a struct. It gives null for a record with no text at all. */
  public static Function<Object, @Nullable String> printer(StructType type, FormatContext context) {
    CsvPrinter printer = new CsvPrinter(CsvOptions.ofStrings(context), FileColumn.of(type));
    return row -> {
      String record = printer.print(Values.list(row).toArray());
      return record.isEmpty() ? null : record;
    };
  }

  public static StructType inferType(String record, FormatContext context) {
    CsvOptions options = CsvOptions.ofStrings(context);
    CsvFields fields = split(record, options);
    if (fields.count() == 0) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "The text "
              + BadRecords.excerpt(record)
              + " holds no record, so it has no schema. Give one with a value in each field.");
    }
    return new CsvInference(options).infer(fields);
  }

  private static CsvFields split(String record, CsvOptions options) {
    CsvFields fields = new CsvFields(options);
    if (!record.isEmpty() && record.charAt(0) != options.comment) {
      byte[] bytes = Bytes.utf8(record);
      fields.split(bytes, 0, bytes.length);
    }
    fields.checkAllowed(() -> "The record " + BadRecords.excerpt(record));
    return fields;
  }
}
