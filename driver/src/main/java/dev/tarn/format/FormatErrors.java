package dev.tarn.format;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The errors that all formats word alike. */
public final class FormatErrors {
  private FormatErrors() {}

  /** Returns the error for a file that cannot be read. The reason is a full sentence. */
  public static TarnException unreadable(Path file, String reason) {
    return Condition.FAILED_READ_FILE.error(cannotRead(file) + reason);
  }

  /** Returns the error for a file whose bytes the format's library gave up on. */
  public static TarnException damaged(Path file, String format, Exception cause) {
    if (Files.notExists(file)) {
      return removed(file, cause);
    }
    String reason =
        Files.isReadable(file)
            ? "It is damaged, or is not in the "
                + format
                + " format. Restore it, or move it out of the table's folder."
            : "This user may not read it.";
    return Condition.FAILED_READ_FILE.error(cannotRead(file) + reason, cause);
  }

  /**
   * Returns the error for a file that was listed, and then taken away by another statement or
   * program.
   */
  public static TarnException removed(Path file, Exception cause) {
    return Condition.CONCURRENT_CHANGE.error(
        "The file "
            + file
            + " was removed while the statement read its table. Run the statement again.",
        cause);
  }

  /** Refuses the first column that has, at any depth, a type that the format cannot hold. */
  public static void refuseTypes(
      String format, StructType schema, Predicate<DataType> unsupported) {
    for (StructField field : schema.fields()) {
      if (field.dataType().contains(unsupported)) {
        throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
            "The %s format cannot hold the column %s of type %s. Cast it, or use another format."
                .formatted(format, Quoting.name(field.name()), field.dataType().sql()));
      }
    }
  }

  public static TarnException unknownCodec(String format, String codec, Collection<String> known) {
    return Condition.CODEC_NOT_AVAILABLE.error(
        "The %s format has no codec %s. Use one of: %s."
            .formatted(format, Quoting.name(codec), String.join(", ", new TreeSet<>(known))));
  }

  private static String cannotRead(Path file) {
    return "Cannot read the file " + file + ". ";
  }
}
