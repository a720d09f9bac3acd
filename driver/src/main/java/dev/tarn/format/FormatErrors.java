package dev.tarn.format;

import com.google.common.base.Throwables;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.spi.Checkpoint;
import dev.tarn.store.DataFile;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.store.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.util.Collection;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The errors that all formats word alike. */
public final class FormatErrors {
  private static final String DAMAGED = "It is damaged, or is not in the ";

  private static final String MISSING =
      "The table's log names it, and it is missing. Restore it, or read a version that does not need it.";

  private FormatErrors() {}

  /**
   * Returns whether an error blames a file's bytes, and not a value that does not fit its column.
   */
  static boolean isDamage(TarnException error) {
    return error.condition() == Condition.FAILED_READ_FILE && error.detail().contains(DAMAGED);
  }

  /** Returns the error for a file that cannot be read. The reason is a full sentence. */
  public static TarnException unreadable(DataFile file, String reason) {
    return unreadable(file.location(), reason);
  }

  public static TarnException unreadable(Location file, String reason) {
    return Condition.FAILED_READ_FILE.error(cannotRead(file) + reason);
  }

  /**
   * Returns the error for a failed read. It blames the file's bytes only if nothing else explains
   * it.
   */
  public static TarnException damaged(DataFile file, String format, Exception cause) {
    if (!file.isLocal()) {
      Checkpoint.pass();
    }
    if (Thread.currentThread().isInterrupted()
        || Throwables.getCausalChain(cause).stream()
            .anyMatch(ClosedByInterruptException.class::isInstance)) {
      return Condition.QUERY_CANCELED.error(
          "The thread was interrupted while it read the file " + file + ".", cause);
    }
    return changed(file, cause)
        .or(
            () ->
                StoreException.in(cause)
                    .map(
                        failed ->
                            Condition.STORAGE_FAILURE.error(
                                cannotRead(file) + "The cause: " + failed.getMessage() + ".",
                                cause)))
        .or(() -> inaccessible(file, cause))
        .orElseGet(
            () ->
                Condition.FAILED_READ_FILE.error(
                    cannotRead(file)
                        + DAMAGED
                        + format
                        + " format. Restore it, or move it out of the table's folder.",
                    cause));
  }

  /**
   * Returns the error for a listed file if another statement or program has since removed or
   * changed it.
   */
  public static Optional<TarnException> changed(DataFile file, Exception cause) {
    try {
      Optional<Entry> now = file.store().find(file.location());
      if (now.isPresent()
          && (file.isLogged() || DataFile.of(file.store(), now.get()).equals(file))) {
        return Optional.empty();
      } else if (file.isLogged()) {
        return Optional.of(Condition.FAILED_READ_FILE.error(cannotRead(file) + MISSING, cause));
      }
      return Optional.of(
          Condition.CONCURRENT_CHANGE.error(
              "The file %s was %s while the statement read its table. Run the statement again."
                  .formatted(file, now.isEmpty() ? "removed" : "changed"),
              cause));
    } catch (IOException unknown) {
      return Optional.empty();
    }
  }

  public static TarnException missingFromLog(Location file) {
    return unreadable(file, MISSING);
  }

  private static Optional<TarnException> inaccessible(DataFile file, Exception cause) {
    try (SeekableByteChannel channel = file.open()) {
      channel.read(ByteBuffer.allocate(1));
      return Optional.empty();
    } catch (AccessDeniedException e) {
      return Optional.of(
          Condition.FAILED_READ_FILE.error(cannotRead(file) + "This user may not read it.", cause));
    } catch (IOException e) {
      return Optional.of(
          Condition.STORAGE_FAILURE.error(
              cannotRead(file) + "The system reports: " + e.getMessage(), cause));
    }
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

  private static String cannotRead(Object file) {
    return "Cannot read the file " + file + ". ";
  }
}
