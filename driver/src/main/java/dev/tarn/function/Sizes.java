package dev.tarn.function;

import dev.tarn.api.Condition;
import dev.tarn.value.MapValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits on the values that functions build. A few characters of SQL can ask for more than the
 * memory of the host program.
 */
public final class Sizes {
  /** The most characters or bytes in one value, with all that is nested in it. */
  public static final int MOST_CHARACTERS = 1 << 28;

  /** The most elements in one array, with those of the arrays in it. */
  public static final int MOST_ELEMENTS = 10_000_000;

  /**
   * The longest text that a SQL form may build. DuckDB builds the values of 2,048 rows at once,
   * whatever its memory limit, so longer ones are left to Java, which counts them.
   */
  public static final int MOST_CHARACTERS_IN_SQL = 100_000;

  /** The same for an array. */
  public static final int MOST_ELEMENTS_IN_SQL = 10_000;

  private long characters;
  private long elements;

  /** Returns the length of text about to be built, or refuses one that is too long. */
  public static int checkedLength(long length) {
    if (length > MOST_CHARACTERS) {
      throw Condition.LIMIT_EXCEEDED.error(
          "A value cannot have a length of " + length + ". The most is " + MOST_CHARACTERS + ".");
    }
    return (int) Math.max(length, 0);
  }

  /** Returns the size of an array about to be built, or refuses one that is too large. */
  public static int checkedCount(long count) {
    if (count > MOST_ELEMENTS) {
      throw Condition.COLLECTION_SIZE_LIMIT_EXCEEDED.error(
          "An array cannot have " + count + " elements. The most is " + MOST_ELEMENTS + ".");
    }
    return (int) Math.max(count, 0);
  }

  /** Counts a part of one value that is being built, and refuses a value that grows too large. */
  public void add(@Nullable Object part, int copies) {
    if (part instanceof String text) {
      characters = checkedLength(characters + (long) text.length() * copies);
    } else if (part instanceof byte[] bytes) {
      characters = checkedLength(characters + (long) bytes.length * copies);
    } else if (part instanceof List<?> items) {
      elements = checkedCount(elements + (long) items.size() * copies);
      items.forEach(item -> add(item, copies));
    } else if (part instanceof MapValue map) {
      add(map.keys(), copies);
      add(map.values(), copies);
    }
  }
}
