package dev.tarn.format.hive;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.HiveTypes;
import dev.tarn.format.Options;
import dev.tarn.format.RowFormat;
import dev.tarn.format.RowWriter;
import dev.tarn.format.Scanner;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.Cell;
import dev.tarn.format.lines.LineReader;
import dev.tarn.spi.InterruptibleText;
import dev.tarn.store.DataFile;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lines that Hive's RegexSerDe splits, one group to a column. A line that does not match is a row
 * of NULLs.
 */
public final class RegexFormat implements RowFormat {
  private static final String REGEX = "input.regex";

  @Override
  public String name() {
    return "RegexSerDe";
  }

  @Override
  public void checkOptions(FormatContext context) {
    lines(context);
    pattern(context);
  }

  @Override
  public void checkSchema(StructType schema, FormatContext context) {
    HiveTypes.check(name(), schema);
    FormatErrors.refuseTypes(name(), schema, type -> type.isNested() || type == SimpleType.BINARY);
    if (pattern(context).matcher("").groupCount() < schema.fields().size()) {
      throw new Options(name(), context)
          .invalid(
              REGEX,
              "a pattern with a group for each of the " + schema.fields().size() + " columns");
    }
  }

  @Override
  public boolean isPositional() {
    return true;
  }

  @Override
  public Optional<StructType> inferSchema(List<DataFile> files, FormatContext context) {
    return Optional.empty();
  }

  @Override
  public String extension(FormatContext context) {
    return "";
  }

  @Override
  public Scanner scanner(List<FileColumn> columns, List<Integer> wanted, FormatContext context) {
    Pattern pattern = pattern(context);
    Delimiters unescaped =
        Delimiters.of(
            new Options(
                name(), new FormatContext(Map.of(), context.settings(), context.execution())));
    return lines(context)
        .scanner(
            () ->
                new Parser(
                    pattern,
                    wanted.stream()
                        .map(columns::get)
                        .map(
                            column ->
                                new Cell(
                                    column, HiveScalars.parser(column.type(), unescaped), true))
                        .toList()));
  }

  @Override
  public RowWriter writer(OutputStream file, List<FileColumn> columns, FormatContext context) {
    throw Condition.NOT_SUPPORTED.error(
        "RegexSerDe only reads. Add files with LOAD DATA, or write to another table.");
  }

  private HiveLines lines(FormatContext context) {
    return HiveLines.of(new Options(name(), context), context);
  }

  private Pattern pattern(FormatContext context) {
    Options options = new Options(name(), context);
    int flags =
        Pattern.DOTALL
            | (options.flag(REGEX + ".case.insensitive", false) ? Pattern.CASE_INSENSITIVE : 0);
    return options
        .parsed(REGEX, "a regular expression", regex -> Pattern.compile(regex, flags))
        .orElseThrow(() -> options.invalid(REGEX, "a regular expression"));
  }

  private record Parser(Pattern pattern, List<Cell> cells) implements HiveLines.RowParser {
    @Override
    public int width(LineReader line) {
      return pattern.matcher("").groupCount();
    }

    @Override
    public Optional<Supplier<String>> parse(LineReader line) {
      Matcher groups = pattern.matcher(new InterruptibleText(line.text()));
      boolean matches = groups.matches();
      Supplier<String> problem = matches ? null : () -> "It does not match `input.regex`.";
      for (Cell cell : cells) {
        int group = cell.column().position() + 1;
        String text = matches && group <= groups.groupCount() ? groups.group(group) : null;
        if (text == null) {
          cell.set(null);
        } else {
          byte[] bytes = Bytes.utf8(text);
          problem =
              cell.read(bytes, 0, bytes.length) == Cell.Outcome.EXACT ? problem : cell::problem;
        }
      }
      return Optional.ofNullable(problem);
    }
  }
}
