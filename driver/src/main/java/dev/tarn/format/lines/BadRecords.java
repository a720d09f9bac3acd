package dev.tarn.format.lines;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.spi.Execution;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies the parse mode to the records of one scan, and warns once of all that were bad. */
public final class BadRecords {
  private static final int EXCERPT_LENGTH = 80;

  private final TextFiles files;
  private final ParseMode mode;
  private final Tally kept = new Tally("could not be read in full");
  private final Tally dropped = new Tally("left out as malformed");

  public BadRecords(TextFiles files, ParseMode mode) {
    this.files = files;
    this.mode = mode;
    files.execution().warnLater(kept::warning);
    files.execution().warnLater(dropped::warning);
  }

  /**
   * Takes a malformed record, and returns whether it still gives a row.
   *
   * @param problem sentences on what is wrong; it is called at once or never
   */
  public boolean admit(Place place, Supplier<String> problem) {
    if (files.isRewriting()) {
      throw files.lossAt(place, problem.get());
    } else if (mode == ParseMode.FAILFAST) {
      throw failFast("The record at " + place.describe(files), problem.get());
    }
    (mode == ParseMode.PERMISSIVE ? kept : dropped).add(place, 1, problem);
    return mode == ParseMode.PERMISSIVE;
  }

  /** Takes records that lost something, but that give rows in every mode. */
  public void note(Place first, long count, Supplier<String> problem) {
    if (files.isRewriting()) {
      throw files.lossAt(first, problem.get());
    }
    kept.add(first, count, problem);
  }

  public static TarnException failFast(String record, String problem) {
    return Condition.MALFORMED_RECORD_IN_PARSING.error(
        "%s is malformed. %s Correct it, or set the option `mode` to 'PERMISSIVE' to read on."
            .formatted(record, problem));
  }

  /** Returns the sentence on a value that does not fit its column. */
  public static String badValue(String column, String text, DataType type) {
    return "The column %s holds %s, which is not a valid %s."
        .formatted(Quoting.name(column), excerpt(text), type.sql());
  }

  /** Returns the start of a text, as a string literal on one line. */
  public static String excerpt(String text) {
    return Quoting.string(
            text.length() <= EXCERPT_LENGTH ? text : text.substring(0, EXCERPT_LENGTH) + "...")
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }

  /** A count of records, and the first of them. */
  private final class Tally {
    private final String fate;
    private long count;
    private @Nullable Place first;
    private String firstProblem = "";

    Tally(String fate) {
      this.fate = fate;
    }

    synchronized void add(Place place, long records, Supplier<String> problem) {
      count += records;
      if (first == null || Place.ORDER.compare(place, first) < 0) {
        first = place;
        firstProblem = problem.get();
      }
    }

    synchronized Optional<Execution.Warning> warning() {
      return Optional.ofNullable(first)
          .map(
              place ->
                  new Execution.Warning(
                      Condition.MALFORMED_RECORD_IN_PARSING,
                      "%d %s %s, first at %s. %s"
                          .formatted(
                              count,
                              count == 1 ? "record" : "records",
                              fate,
                              place.describe(files),
                              firstProblem)));
    }
  }
}
