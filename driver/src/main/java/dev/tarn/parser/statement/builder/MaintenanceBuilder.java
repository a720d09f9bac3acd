package dev.tarn.parser.statement.builder;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.parser.Syntax;
import dev.tarn.parser.statement.AnalyzeTable;
import dev.tarn.parser.statement.AnalyzeTables;
import dev.tarn.parser.statement.CacheTable;
import dev.tarn.parser.statement.ClearCache;
import dev.tarn.parser.statement.RefreshPath;
import dev.tarn.parser.statement.RefreshTable;
import dev.tarn.parser.statement.Statement;
import dev.tarn.parser.statement.UncacheTable;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AnalyzeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AnalyzeTablesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CacheTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ClearCacheContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RefreshResourceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RefreshTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SimpleIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UncacheTableContext;
import org.jspecify.annotations.Nullable;

/** Builds ANALYZE, CACHE and REFRESH. */
final class MaintenanceBuilder extends StatementBuilder {
  private static final Pattern STORAGE_LEVEL =
      Pattern.compile("(?i)NONE|OFF_HEAP|DISK_ONLY(_[23])?|MEMORY_(ONLY|AND_DISK)(_SER)?(_2)?");

  MaintenanceBuilder(Syntax syntax) {
    super(syntax);
  }

  @Override
  public Statement visitAnalyze(AnalyzeContext node) {
    List<String> columns =
        node.identifierSeq() == null ? List.of() : syntax.identifiers(node.identifierSeq().ident);
    if (node.partitionSpec() != null && node.COLUMNS() != null) {
      throw Refusals.invalid(
          node, "Column statistics are kept for a whole table. Remove the PARTITION clause.");
    }
    return new AnalyzeTable(
        syntax.name(node.identifierReference()),
        clauses.staticPartition(node.partitionSpec()),
        clauses.dynamicColumns(node.partitionSpec()),
        countsRows(node.simpleIdentifier()),
        columns,
        node.ALL() != null);
  }

  @Override
  public Statement visitAnalyzeTables(AnalyzeTablesContext node) {
    return new AnalyzeTables(
        clauses.nameIfAny(node.identifierReference()), countsRows(node.simpleIdentifier()));
  }

  @Override
  public Statement visitCacheTable(CacheTableContext node) {
    List<String> name = syntax.name(node.identifierReference());
    if (node.query() != null && name.size() > 1) {
      throw Refusals.invalid(
          node, "CACHE TABLE AS makes a temporary view, whose name cannot have a database.");
    }
    // A storage level only tunes Spark, so a real one is accepted.
    clauses
        .properties(node.options)
        .forEach(
            (key, value) -> {
              if (!key.equalsIgnoreCase("storageLevel")
                  || !STORAGE_LEVEL.matcher(value).matches()) {
                throw Refusals.invalid(
                    node.options,
                    "CACHE TABLE cannot take "
                        + Quoting.name(key)
                        + " = "
                        + Quoting.string(value)
                        + ". Its one option is a storageLevel such as 'MEMORY_ONLY'.");
              }
            });
    return new CacheTable(
        name, node.LAZY() != null, node.query() == null ? null : Syntax.storedText(node.query()));
  }

  @Override
  public Statement visitUncacheTable(UncacheTableContext node) {
    return new UncacheTable(syntax.name(node.identifierReference()), node.EXISTS() != null);
  }

  @Override
  public Statement visitClearCache(ClearCacheContext node) {
    return new ClearCache();
  }

  @Override
  public Statement visitRefreshTable(RefreshTableContext node) {
    return new RefreshTable(syntax.name(node.identifierReference()));
  }

  @Override
  public Statement visitRefreshResource(RefreshResourceContext node) {
    String path =
        node.stringLit() != null
            ? syntax.string(node.stringLit())
            : Syntax.text(node).substring("REFRESH".length()).strip();
    if (path.isEmpty()) {
      throw Refusals.invalid(node, "REFRESH needs a path, or TABLE and a name.");
    }
    return new RefreshPath(path);
  }

  private boolean countsRows(@Nullable SimpleIdentifierContext option) {
    if (option != null && !syntax.identifier(option).equalsIgnoreCase("NOSCAN")) {
      throw Syntax.error(
          Condition.INVALID_SQL_SYNTAX,
          "Only NOSCAN or FOR COLUMNS can follow COMPUTE STATISTICS.",
          option);
    }
    return option == null;
  }
}
