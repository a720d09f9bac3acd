package dev.tarn.lake;

import com.google.common.base.Throwables;
import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.store.Location;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Words the failures of Delta Kernel and of Iceberg for users. Tarn's own pass through them
 * unchanged.
 */
public final class LibraryErrors {
  private LibraryErrors() {}

  public static <T> T reading(Location table, Supplier<T> work) {
    return translating(
        work,
        (reason, cause) ->
            Condition.INVALID_TABLE_LOG.error(
                "The log of the table at " + table.quoted() + " cannot be used: " + reason, cause));
  }

  /** Runs the library's check of what a statement asks for. */
  public static <T> T checking(Supplier<T> work) {
    return translating(work, Condition.INVALID_OPERATION::error);
  }

  public static <T> T translating(
      Supplier<T> work, BiFunction<String, RuntimeException, TarnException> wording) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      for (Throwable cause : Throwables.getCausalChain(e)) {
        if (cause instanceof TarnException own) {
          throw own;
        }
      }
      throw wording.apply(
          Objects.toString(e.getMessage(), "its content is not as the format defines it"), e);
    }
  }

  public static TarnException noTable(String kind, Location table) {
    return Condition.PATH_NOT_FOUND.error(
        "There is no " + kind + " table at " + table.quoted() + ". Check the location.");
  }

  /** The reason continues a sentence whose subject is the table. */
  public static TarnException refusal(String action, Location table, String reason) {
    return Condition.NOT_SUPPORTED.error(
        "Tarn does not " + action + " the table at " + table.quoted() + ", since it " + reason);
  }
}
