package dev.tarn.format.csv;

import dev.tarn.api.Condition;
import dev.tarn.format.FormatContext;
import dev.tarn.format.Options;
import dev.tarn.format.lines.ErrorOptions;
import dev.tarn.format.lines.Inference;
import dev.tarn.format.lines.TextFiles;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.Optional;

/** The options of a CSV table or function, checked. */
final class CsvOptions {
  /** Whether a quoted value may go on past the end of its line. */
  enum LineBreaks {
    NEVER,
    /** Only if it is short and closes properly, so that a stray quote spoils just one line. */
    WELL_FORMED,
    ALWAYS
  }

  /** The most bytes that a value may have after a line break, unless {@code multiLine} is set. */
  static final int WELL_FORMED_LIMIT = 1 << 20;

  final Settings settings;
  final TextFiles files;
  final CsvDialect dialect;
  final CsvValues values;
  final ErrorOptions errors;
  final LineBreaks lineBreaks;
  final int comment;
  final int skipLines;
  final boolean header;
  final boolean checkHeader;
  final boolean matchHeader;
  final boolean columnPruning;
  final int maxColumns;
  final int maxCharsPerColumn;
  final String nullValue;
  final Optional<String> emptyValue;
  final boolean inferTypes;
  final boolean preferDate;
  final double samplingRatio;
  final boolean trimLeadingOnWrite;
  final boolean trimTrailingOnWrite;
  final boolean quoteAll;
  final boolean escapeQuotes;
  final String extension;

  private CsvOptions(FormatContext context, boolean inFiles) {
    Options options = new Options("csv", context);
    settings = context.settings();
    files = TextFiles.of("csv", options, context);
    dialect = CsvDialect.of(options, inFiles);
    values = new CsvValues(options, context.settings(), inFiles);
    errors = ErrorOptions.of(options, context.settings());
    boolean multiLine = options.flag("multiLine", false);
    lineBreaks =
        multiLine
            ? LineBreaks.ALWAYS
            : options.text("multiLine").isPresent() ? LineBreaks.NEVER : LineBreaks.WELL_FORMED;
    comment = CsvDialect.character(options, "comment", CsvDialect.NONE);
    skipLines = options.integer("skipLines", 0, 0);
    header = options.flag("header", false);
    checkHeader = !options.flag("enforceSchema", true);
    matchHeader = header && options.text("enforceSchema").isEmpty();
    columnPruning =
        options.flag(
            "columnPruning", !multiLine && context.settings().isOn(Setting.CSV_COLUMN_PRUNING));
    maxColumns = options.integer("maxColumns", 1, 20_480);
    maxCharsPerColumn = options.integer("maxCharsPerColumn", -1, -1);
    nullValue = options.text("nullValue").orElse("");
    emptyValue = options.text("emptyValue");
    inferTypes = options.flag("inferSchema", false);
    preferDate = options.flag("preferDate", true) && !settings.legacyPatterns();
    samplingRatio = Inference.samplingRatio(options);
    trimLeadingOnWrite = options.flag("ignoreLeadingWhiteSpace", !inFiles);
    trimTrailingOnWrite = options.flag("ignoreTrailingWhiteSpace", !inFiles);
    quoteAll = options.flag("quoteAll", false);
    escapeQuotes = options.flag("escapeQuotes", true);
    extension = options.text("extension").orElse("csv");
    if (!extension.matches("[A-Za-z]{3}")) {
      throw options.invalid("extension", "three letters");
    }
    if (files.lineSeparator() != null && files.lineSeparator().length() > 2) {
      throw Condition.INVALID_LINE_SEPARATOR.error(
          "The CSV option `lineSep` has more than two characters. Shorten it.");
    }
    options.refuseOthers();
  }

  static CsvOptions ofFiles(FormatContext context) {
    return new CsvOptions(context, true);
  }

  /** Returns the options of a function, whose one record is a string. */
  static CsvOptions ofStrings(FormatContext context) {
    return new CsvOptions(context, false);
  }
}
