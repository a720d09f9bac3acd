package dev.tarn.format.binary;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.format.FormatContext;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.SkippedFiles;
import dev.tarn.setting.Settings;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes a table's columns from the schemas that its files state. */
public final class SchemaInference {
  private SchemaInference() {}

  /** Reads the schema of one file. */
  @FunctionalInterface
  public interface SchemaReader {
    StructType read(DataFile file) throws IOException;
  }

  /** Returns the schema of the first file that has columns, or with {@code merge} that of all. */
  public static Optional<StructType> infer(
      String format,
      List<DataFile> files,
      boolean merge,
      FormatContext context,
      SchemaReader reader) {
    StructType merged = StructType.of();
    SkippedFiles skipped = new SkippedFiles(context);
    Set<StructType> seen = new HashSet<>();
    for (DataFile file : files.stream().sorted(Comparator.comparing(DataFile::location)).toList()) {
      context.execution().checkRunning();
      StructType schema =
          skipped.read(file, () -> schemaOf(file, format, reader)).orElse(StructType.of());
      if (seen.add(schema)) {
        merged =
            merged.fields().isEmpty()
                ? schema
                : new Merger(file, context.settings()).structs(merged, schema);
      }
      if (!merge && !merged.fields().isEmpty()) {
        break;
      }
    }
    return Optional.of(merged).filter(schema -> !schema.fields().isEmpty());
  }

  /** A format's library may meet damage with any exception. */
  private static StructType schemaOf(DataFile file, String format, SchemaReader reader) {
    try {
      return file.size() == 0 ? StructType.of() : reader.read(file);
    } catch (TarnException explained) {
      throw explained;
    } catch (IOException | RuntimeException e) {
      throw FormatErrors.damaged(file, format, e);
    }
  }

  private record Merger(DataFile file, Settings settings) {
    StructType structs(StructType earlier, StructType later) {
      List<StructField> fields = new ArrayList<>(earlier.fields());
      StoredNames names = new StoredNames(earlier.names(), settings);
      for (StructField field : later.fields()) {
        names
            .findUnique(field.name(), file.location())
            .ifPresentOrElse(
                i ->
                    fields.set(
                        i,
                        fields
                            .get(i)
                            .withType(
                                types(field.name(), fields.get(i).dataType(), field.dataType()))),
                () -> fields.add(field));
      }
      return new StructType(fields);
    }

    DataType types(String name, DataType earlier, DataType later) {
      if (earlier.equals(later) || later == SimpleType.VOID) {
        return earlier;
      } else if (earlier == SimpleType.VOID) {
        return later;
      } else if (earlier instanceof StructType left && later instanceof StructType right) {
        return structs(left, right);
      } else if (earlier instanceof ArrayType left && later instanceof ArrayType right) {
        return new ArrayType(types(name, left.elementType(), right.elementType()));
      } else if (earlier instanceof MapType left && later instanceof MapType right) {
        return new MapType(
            types(name, left.keyType(), right.keyType()),
            types(name, left.valueType(), right.valueType()));
      } else if (earlier instanceof DecimalType left
          && later instanceof DecimalType right
          && left.scale() == right.scale()) {
        return left.precision() > right.precision() ? left : right;
      }
      throw Condition.CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE.error(
          "The column %s is %s in the file %s, but %s in another. Declare the table's columns."
              .formatted(Quoting.name(name), later.sql(), file, earlier.sql()));
    }
  }
}
