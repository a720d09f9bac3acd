package dev.tarn.engine.duckdb;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.engine.duckdb.bridge.Callbacks;
import dev.tarn.format.FileScan;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.ScanFile;
import dev.tarn.setting.Setting;
import dev.tarn.store.DataFile;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns DuckDB's errors into Spark's conditions. Its own text stays in the cause. */
final class EngineErrors {
  private static final String ANSI_REMEDY =
      " Cast to a wider type, use a try_ function, or set spark.sql.ansi.enabled to false.";
  private static final Pattern OPERANDS = Pattern.compile("\\((-?[\\d.]+ [-+*/] -?[\\d.]+)\\)");

  /** The first rule whose pattern occurs in a message explains it. */
  private static final List<Rule> RULES =
      List.of(
          new Rule(
              "^Out of Memory Error",
              Condition.LIMIT_EXCEEDED,
              "The statement needs more memory or temporary disk space than the engine has. Raise "
                  + Setting.ENGINE_MEMORY_MEGABYTES.key()
                  + ", or free space in the temporary folder."),
          new Rule(
              "^IO Error.*(No space left|not enough space|quota exceeded)",
              Condition.STORAGE_FAILURE,
              "The disk is full. Free some space and run the statement again."),
          new Rule(
              "^(IO|Permission) Error",
              Condition.STORAGE_FAILURE,
              "The engine could not read or write a file. Check the disk and the permissions."),
          new Rule(
              "^Out of Range Error: Overflow in \\w+ of INT(8|16) ",
              Condition.BINARY_ARITHMETIC_OVERFLOW,
              "The result%s does not fit its type." + ANSI_REMEDY),
          new Rule(
              "^Out of Range Error: Overflow in (?!SUM)\\w+ of DECIMAL|^Conversion Error.*DECIMAL",
              Condition.NUMERIC_VALUE_OUT_OF_RANGE,
              "The result%s has too many digits for its decimal type." + ANSI_REMEDY),
          new Rule(
              "^Out of Range Error: Overflow|^Conversion Error: Type INT128",
              Condition.ARITHMETIC_OVERFLOW,
              "The result%s does not fit its type." + ANSI_REMEDY),
          new Rule(
              "^Conversion Error.*(?i:date|timestamp)|^Out of Range Error.*(?i:date|timestamp)",
              Condition.DATETIME_OVERFLOW,
              "A date or a timestamp is out of range."),
          new Rule(
              "^Invalid Input Error: Division by zero",
              Condition.DIVIDE_BY_ZERO,
              "The divisor is zero. Use try_divide to get NULL."),
          new Rule(
              "^Invalid Input Error: More than one row returned",
              Condition.SCALAR_SUBQUERY_TOO_MANY_ROWS,
              "A sub-query that is used as a value returned more than one row."),
          new Rule(
              "Max expression depth|^Parser Error.*(?i:stack|depth)",
              Condition.LIMIT_EXCEEDED,
              "The statement is nested too deeply. Split it into several statements."),
          new Rule(
              "^(Binder|Not implemented) Error.*(?i:correlat|lateral|subquer|recursive)",
              Condition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY,
              "A sub-query cannot be used in this place. Rewrite it as a join."));

  private record Rule(Pattern pattern, Condition condition, String detail) {
    Rule(String pattern, Condition condition, String detail) {
      this(Pattern.compile(pattern), condition, detail);
    }
  }

  private EngineErrors() {}

  static TarnException explain(
      SQLException failure, Callbacks callbacks, List<FileScan> scans, RunFiles copies) {
    String message = String.valueOf(failure.getMessage());
    TarnException explained =
        callbacks
            .causeOf(message)
            .map(EngineErrors::fromJava)
            .or(() -> namedFile(failure, message, scans, copies))
            .orElseGet(() -> byRule(failure, message));
    boolean readFailed =
        explained.condition() == Condition.FAILED_READ_FILE
            || explained.condition() == Condition.STORAGE_FAILURE;
    return readFailed ? removedFile(explained, scans).orElse(explained) : explained;
  }

  private static TarnException fromJava(Throwable thrown) {
    if (thrown instanceof TarnException explained) {
      return explained;
    } else if (thrown instanceof OutOfMemoryError) {
      return Condition.LIMIT_EXCEEDED.error(
          "A value is too large for the Java heap. Raise it with -Xmx.", thrown);
    } else if (thrown instanceof StackOverflowError) {
      return Condition.LIMIT_EXCEEDED.error(
          "An expression or a pattern is too complex for one of the values. Simplify it.", thrown);
    }
    return unexpected(thrown);
  }

  private static Optional<TarnException> namedFile(
      SQLException failure, String message, List<FileScan> scans, RunFiles copies) {
    String headline = message.lines().findFirst().orElse("");
    return scans.stream()
        .flatMap(
            scan ->
                files(scan)
                    .filter(file -> copies.namesOf(file).stream().anyMatch(headline::contains))
                    .map(file -> FormatErrors.damaged(file, scan.format().name(), failure)))
        .findFirst();
  }

  private static TarnException byRule(SQLException failure, String message) {
    String headline = message.lines().findFirst().orElse("");
    Matcher operands = OPERANDS.matcher(headline);
    String operation = operands.find() ? " of " + operands.group(1) : "";
    return RULES.stream()
        .filter(rule -> rule.pattern.matcher(headline).find())
        .findFirst()
        .map(rule -> rule.condition.error(rule.detail.formatted(operation), failure))
        .orElseGet(() -> unexpected(failure));
  }

  /** Returns the better explanation of a failed read, if another statement took a file away. */
  static Optional<TarnException> removedFile(TarnException cause, List<FileScan> scans) {
    return scans.stream()
        .flatMap(EngineErrors::files)
        // The engine reads a copy of an object, and Java's readers explain their own failures.
        .filter(DataFile::isLocal)
        .flatMap(file -> FormatErrors.changed(file, cause).stream())
        .findFirst();
  }

  private static Stream<DataFile> files(FileScan scan) {
    return scan.files().stream().map(ScanFile::file);
  }

  private static TarnException unexpected(Throwable cause) {
    return Condition.INTERNAL_ERROR.error(
        "The engine failed to run the statement. This is a fault in Tarn; please report it with the"
            + " statement.",
        cause);
  }
}
