package dev.tarn.format.csv;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.format.FormatContext;
import dev.tarn.format.csv.CsvSample.Line;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.FieldParser;
import dev.tarn.format.lines.ValueSyntax;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Warns of what a new table's files may mean, where only the user can tell. */
record CsvAdvice(CsvSample sample, CsvOptions options, FormatContext context) {
  private static final Pattern MARKED_NUMBER =
      Pattern.compile("[-+]?\\d[\\d.,' \\u00a0\\u202f]{0,60}");
  private static final Pattern NUMBER_WITH_UNIT =
      Pattern.compile("-?\\p{Sc} ?-?[\\d.,]+|-?[\\d.,]+ ?[\\p{Sc}%]");
  private static final Pattern LOCAL_DATE =
      Pattern.compile(
          "(\\d{1,4}[/.-]\\d{1,2}[/.-]|\\d{1,2}[ /.-]\\p{L}{3,9}[ /.-]|\\p{L}{3,9} \\d{1,2},"
              + " )\\d{1,4}([ T]\\d.*)?");

  /** Gives the warnings for a table with these columns, or with none if they are inferred. */
  void give(StructType declared) {
    if (sample.files().isEmpty()) {
      return;
    }
    List<Line> lines = sample.files().get(0);
    if (!context.options().containsKey("skipLines") && warnOfTitle(lines)) {
      return;
    }
    warnOfPadding(lines.get(0));
    warnOfEmptyEnding(lines);

    if (declared.fields().isEmpty() && options.inferTypes) {
      IntStream.range(0, sample.usualWidth()).forEach(this::warnOfText);
    }
  }

  private boolean warnOfTitle(List<Line> lines) {
    int width = sample.usualWidth();
    Optional<Line> first =
        lines.stream()
            .filter(line -> !isTitle(line, width))
            .findFirst()
            .filter(line -> line.number() > lines.get(0).number());
    first.ifPresent(
        line ->
            warn(
                "The files have %d fields from line %d on, and fewer above it. If those lines are a title, set the option `skipLines` to '%d'."
                    .formatted(width, line.number(), line.number() - 1)));
    return first.isPresent();
  }

  /** Spreadsheets pad a title with empty fields. */
  private boolean isTitle(Line line, int width) {
    return line.fields().size() < width
        || (options.header
            && width > 1
            && line.fields().stream().skip(1).allMatch(Objects::isNull));
  }

  private void warnOfPadding(Line first) {
    List<@Nullable String> fields = first.fields();
    boolean leads =
        fields.stream().skip(1).allMatch(field -> field != null && field.startsWith(" "));
    boolean trails =
        fields.stream()
            .limit(fields.size() - 1L)
            .allMatch(field -> field != null && field.endsWith(" "));
    String option = leads ? "ignoreLeadingWhiteSpace" : "ignoreTrailingWhiteSpace";
    if (fields.size() > 1 && (leads || trails) && !context.options().containsKey(option)) {
      warn(
          "Line %d has a space at each separator, which is read as part of a field. To drop such spaces, set the option %s to 'true'."
              .formatted(first.number(), Quoting.name(option)));
    }
  }

  /** Spreadsheets save the empty rows below a table as lines of separators. */
  private void warnOfEmptyEnding(List<Line> lines) {
    int end = lines.size();
    while (end > 0 && lines.get(end - 1).fields().stream().allMatch(Objects::isNull)) {
      end--;
    }
    if (end < lines.size() && sample.usualWidth() > 1) {
      warn(
          "Line %d holds only separators, and is read as a row of NULLs. To drop such rows, filter them in a query or a view."
              .formatted(lines.get(end).number()));
    }
  }

  /** Warns of a column that looks like numbers or dates, but that inference must take as text. */
  private void warnOfText(int field) {
    List<Line> lines =
        sample.files().stream()
            .flatMap(file -> file.stream().skip(options.header ? 1 : 0))
            .filter(line -> field < line.fields().size() && line.fields().get(field) != null)
            .toList();
    Function<Line, String> text = line -> Objects.requireNonNull(line.fields().get(field));
    ValueSyntax syntax = options.values.syntax();
    FieldParser parser =
        options
            .values
            .parser(SimpleType.DOUBLE)
            .or(syntax.strictParser(SimpleType.DATE))
            .or(syntax.strictParser(SimpleType.TIMESTAMP));
    List<Line> misfits =
        lines.stream().filter(line -> parser.parse(text.apply(line)) == null).toList();
    remedy(misfits.stream().map(text).toList(), lines.size())
        .ifPresent(
            remedy ->
                warn(
                    "Column %d is read as text because of values such as %s, in line %d. %s"
                        .formatted(
                            field + 1,
                            BadRecords.excerpt(text.apply(misfits.get(0))),
                            misfits.get(0).number(),
                            remedy)));
  }

  private Optional<String> remedy(List<String> misfits, int total) {
    if (misfits.isEmpty()) {
      return Optional.empty();
    } else if (misfits.stream().allMatch(LOCAL_DATE.asMatchPredicate())) {
      return Optional.of(
          "To read them as dates, give the order of day and month in the option `dateFormat` or"
              + " `timestampFormat`, as in 'dd/MM/yyyy' or 'MM/dd/yyyy'.");
    } else if (misfits.stream().allMatch(MARKED_NUMBER.asMatchPredicate())
        && !options.values.hasStatedMarks()) {
      return Optional.of(
          "To read them as numbers, set the option `decimalSeparator` or `thousandsSeparator`.");
    } else if (misfits.stream().allMatch(NUMBER_WITH_UNIT.asMatchPredicate())) {
      return Optional.of("To use them as numbers, remove the unit in a query, as to_number does.");
    }
    return misfits.size() * 2 < total
        ? Optional.of(
            "If that line is a heading, set the option `header` or `skipLines`; if the value stands"
                + " for none, `nullValue`.")
        : Optional.empty();
  }

  private void warn(String message) {
    context.execution().warn(Condition.OPTION_SUGGESTED, message);
  }
}
