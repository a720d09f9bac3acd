package dev.tarn.command.database;

import dev.tarn.api.StructType;
import dev.tarn.catalog.TableName;
import dev.tarn.command.NamePattern;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.ShowCatalogs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the one catalog. */
public record ShowCatalogsCommand(ShowCatalogs statement) implements Report {
  @Override
  public StructType header() {
    return Report.strings("catalog");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    return NamePattern.of(statement.pattern()).test(TableName.CATALOG)
        ? List.of(Report.row(TableName.CATALOG))
        : List.of();
  }
}
