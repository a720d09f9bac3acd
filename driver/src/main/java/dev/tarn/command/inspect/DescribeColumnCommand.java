package dev.tarn.command.inspect;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.Statistics;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.command.Report;
import dev.tarn.command.table.Columns;
import dev.tarn.parser.statement.DescribeColumn;
import dev.tarn.setting.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows one column, and with EXTENDED what ANALYZE found in it. */
public record DescribeColumnCommand(
    DescribeColumn statement, Names names, Queries queries, Settings settings) implements Report {
  private static final List<String> FIGURES =
      List.of(
          "min", "max", "num_nulls", "distinct_count", "avg_col_len", "max_col_len", "histogram");

  @Override
  public StructType header() {
    return Report.strings("info_name", "info_value");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    String name = statement.column().get(0);
    ColumnDefinition column =
        Columns.require(queries.currentColumns(statement.name()), name, settings);
    if (statement.column().size() > 1) {
      throw Condition.INVALID_OPERATION.error(
          "DESCRIBE takes a whole column, and not the field "
              + Quoting.name(statement.column())
              + ".");
    }
    // Spark prints the word for what is missing here, and not a NULL.
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("col_name", name);
    facts.put("data_type", column.type().simpleString());
    facts.put("comment", Objects.requireNonNullElse(column.field().comment(), "NULL"));
    if (statement.extended()) {
      Statistics statistics =
          names.isView(statement.name()) ? null : names.stored(statement.name()).statistics();
      Map<String, String> figures =
          statistics == null
              ? Map.of()
              : statistics.columns().getOrDefault(column.name(), Map.of());
      FIGURES.forEach(figure -> facts.put(figure, figures.getOrDefault(figure, "NULL")));
      if (column.currentDefault() != null) {
        facts.put("default", column.currentDefault());
      }
    }
    return Report.pairs(facts);
  }
}
