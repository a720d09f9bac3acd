package dev.tarn.format.lines;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.Options;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.List;

/**
 * The options on malformed CSV and JSON records.
 *
 * @param corruptColumn the name of the column, if a table has it, that takes such a record's text
 */
public record ErrorOptions(ParseMode mode, String corruptColumn) {
  public static ErrorOptions of(Options options, Settings settings) {
    return new ErrorOptions(
        options.choice("mode", ParseMode.PERMISSIVE),
        options
            .text("columnNameOfCorruptRecord")
            .orElse(settings.get(Setting.CORRUPT_RECORD_COLUMN)));
  }

  /** Returns the index of the corrupt-record column, or -1. It must be a STRING. */
  public int findCorruptColumn(List<FileColumn> columns) {
    int index = columns.stream().map(FileColumn::name).toList().indexOf(corruptColumn);
    if (index >= 0 && columns.get(index).type() != SimpleType.STRING) {
      throw Condition.INVALID_CORRUPT_RECORD_TYPE.error(
          "The column %s takes the text of malformed records, so it must be a STRING, not %s."
              .formatted(Quoting.name(corruptColumn), columns.get(index).type().sql()));
    }
    return index;
  }

  /** Refuses the mode that drops records, for a function that must give a value for each. */
  public void refuseDropping(String function) {
    if (mode == ParseMode.DROPMALFORMED) {
      throw Condition.PARSE_MODE_UNSUPPORTED.error(
          "The function "
              + Quoting.name(function)
              + " has no mode DROPMALFORMED. Use PERMISSIVE or FAILFAST.");
    }
  }

  /** Refuses to read only the corrupt-record column, as only the others make a record malformed. */
  public void checkWanted(List<FileColumn> wanted) {
    if (wanted.size() == 1 && findCorruptColumn(wanted) == 0) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "A query cannot read only the column %s, which holds malformed records. Read another column with it. If each record of the files spans lines, set the option `multiLine` to 'true'."
              .formatted(Quoting.name(corruptColumn)));
    }
  }
}
