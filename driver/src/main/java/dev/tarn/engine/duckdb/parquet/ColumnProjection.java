package dev.tarn.engine.duckdb.parquet;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.engine.duckdb.sql.Sql;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.binary.ExactConversion;
import dev.tarn.format.binary.StoredNames;
import dev.tarn.format.parquet.StoredType;
import dev.tarn.format.parquet.StoredType.Encoding;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Turns the columns of files of one layout into a table's columns. A column that needs nothing
 * stays a bare reference, so that filters reach the reader. One that cannot be read becomes an
 * expression that fails, so that it harms only the statements that use it.
 */
final class ColumnProjection {
  /** The place of the row's file in the list given to the reader, from 0. */
  static final String FILE_INDEX = "CAST(file_index AS INTEGER)";

  private final FileLayout layout;
  private final List<Location> files;
  private final Settings settings;
  private final JavaCalls calls;
  private final StoredNames columnNames;
  private final NestedSql nested = new NestedSql();

  ColumnProjection(FileLayout layout, List<Location> files, Settings settings, JavaCalls calls) {
    this.layout = layout;
    this.files = files;
    this.settings = settings;
    this.calls = calls;
    this.columnNames = new StoredNames(layout.row().names(), settings);
  }

  /** Returns the name under which the reader must offer a file's column. */
  static String alias(int index) {
    return "stored" + index;
  }

  String column(FileColumn column) {
    return member(layout.row(), columnNames, ColumnProjection::alias, column, "");
  }

  private String member(
      StoredType.Group group,
      StoredNames names,
      IntFunction<String> values,
      FileColumn wanted,
      String parent) {
    if (names.isAmbiguous(wanted.name())) {
      return failure(wanted.type(), file -> StoredNames.ambiguous(file, wanted.name()));
    }
    OptionalInt index = names.find(wanted.name());
    return index.isEmpty()
        ? Sql.literal(wanted.type(), wanted.whenAbsent())
        : value(
            values.apply(index.getAsInt()),
            group.types().get(index.getAsInt()),
            wanted.type(),
            parent + Quoting.name(wanted.name()));
  }

  private String value(String value, StoredType stored, DataType wanted, String path) {
    if (stored instanceof StoredType.Leaf leaf) {
      return leaf(value, leaf, wanted, path);
    } else if (stored instanceof StoredType.ListOf list && wanted instanceof ArrayType array) {
      return nested.list(value, item -> value(item, list.element(), array.elementType(), path));
    } else if (stored instanceof StoredType.MapOf entries && wanted instanceof MapType map) {
      return nested.map(
          value,
          key -> value(key, entries.key(), map.keyType(), path),
          item -> value(item, entries.value(), map.valueType(), path));
    } else if (stored instanceof StoredType.Group group && wanted instanceof StructType struct) {
      return NestedSql.struct(value, fields(group, i -> NestedSql.field(value, i), struct, path));
    } else if (stored instanceof StoredType.RepeatedSingle single
        && wanted instanceof StructType struct) {
      // DuckDB offers the field without the struct around it.
      return NestedSql.pack(fields(single.group(), i -> value, struct, path));
    }
    return failure(
        wanted,
        file ->
            ExactConversion.mismatch(
                file,
                path,
                stored instanceof StoredType.Foreign foreign
                    ? foreign.description()
                    : stored.dataType().sql(),
                wanted));
  }

  private List<String> fields(
      StoredType.Group group, IntFunction<String> values, StructType wanted, String path) {
    StoredNames names = new StoredNames(group.names(), settings);
    return FileColumn.of(wanted).stream()
        .map(field -> member(group, names, values, field, path + "."))
        .toList();
  }

  private String leaf(String value, StoredType.Leaf stored, DataType wanted, String path) {
    DataType type = stored.dataType();
    ExactConversion conversion = new ExactConversion(path, type, wanted);
    if (type == SimpleType.VOID) {
      return Sql.literal(wanted, null);
    } else if (stored.encoding() == Encoding.NANOSECONDS && wanted == SimpleType.BIGINT) {
      return "epoch_ns(" + value + ")";
    } else if (!conversion.isPossible()) {
      return failure(wanted, file -> ExactConversion.mismatch(file, path, type.sql(), wanted));
    }
    String decoded = decode(value, stored, path);
    if (conversion.keepsValue()) {
      return decoded;
    } else if (conversion.widens()) {
      return Sql.cast(decoded, wanted);
    }
    String checked =
        calls.call(
            List.of(decoded, FILE_INDEX),
            List.of(type, SimpleType.INT),
            wanted,
            arguments -> conversion.apply(arguments.value(0), files.get(arguments.asInt(1))));
    return wanted == SimpleType.STRING
        ? "coalesce(try(decode(" + decoded + ")), " + checked + ")"
        : checked;
  }

  /** Returns a stored value in the engine's form of its own type. */
  private String decode(String value, StoredType.Leaf stored, String path) {
    DataType type = stored.dataType();
    CalendarSql datetimes = new CalendarSql(calls, layout.datetimes());
    CalendarSql int96 = new CalendarSql(calls, layout.int96());
    return switch (stored.encoding()) {
      case PLAIN -> datetimes.read(value, type);
      case UNSIGNED -> Sql.cast(value, type);
      case INSTANT -> datetimes.read("make_timestamp(epoch_us(" + value + "))", type);
      case INT96 ->
          int96.read(
              calls.below(Int96.FIRST_MICROS, value, type, micros -> Int96.repair((long) micros)),
              type);
      case NANOSECONDS -> wholeMicros("epoch_ns(" + value + ")", type, path);
    };
  }

  private String wholeMicros(String nanos, DataType type, String path) {
    String failure =
        failure(
            type,
            file ->
                FormatErrors.unreadable(
                    file,
                    "Its column "
                        + path
                        + " has a time finer than a microsecond. Declare the column as BIGINT to read nanoseconds."));
    return "CASE WHEN "
        + nanos
        + " % 1000 <> 0 THEN "
        + failure
        + " ELSE make_timestamp("
        + nanos
        + " // 1000) END";
  }

  private String failure(DataType type, Function<Location, TarnException> error) {
    String raise =
        calls.call(
            List.of(FILE_INDEX),
            List.of(SimpleType.INT),
            SimpleType.STRING,
            arguments -> {
              throw error.apply(files.get(arguments.asInt(0)));
            });
    return Sql.cast(raise, type);
  }
}
