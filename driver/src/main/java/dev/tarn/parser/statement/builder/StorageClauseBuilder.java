package dev.tarn.parser.statement.builder;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.parser.Syntax;
import dev.tarn.parser.statement.StorageClause;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateFileFormatContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FileFormatContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GenericFileFormatContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RowFormatContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RowFormatDelimitedContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RowFormatSerdeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StringLitContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFileFormatContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableProviderContext;
import org.jspecify.annotations.Nullable;

/** Reads USING, ROW FORMAT and STORED AS. */
final class StorageClauseBuilder {
  private final Syntax syntax;
  private final Clauses clauses;

  StorageClauseBuilder(Syntax syntax) {
    this.syntax = syntax;
    this.clauses = new Clauses(syntax);
  }

  String provider(TableProviderContext using) {
    return String.join(".", syntax.name(using.multipartIdentifier()));
  }

  StorageClause storage(
      @Nullable TableProviderContext using,
      @Nullable RowFormatContext rowFormat,
      @Nullable CreateFileFormatContext storedAs,
      Map<String, String> options,
      @Nullable String location) {
    if (rowFormat == null && storedAs == null) {
      return new StorageClause(using == null ? null : provider(using), options, location, null);
    } else if (using != null) {
      throw Refusals.invalidClause(using, "USING together with ROW FORMAT or STORED AS");
    } else if (storedAs != null && storedAs.storageHandler() != null) {
      throw Refusals.invalidClause(storedAs, "STORED BY");
    }
    Map<String, String> serdeProperties = new LinkedHashMap<>(options);
    String serde = null;
    if (rowFormat instanceof RowFormatSerdeContext named) {
      serde = syntax.string(named.name);
      serdeProperties.putAll(clauses.properties(named.props));
    } else if (rowFormat != null) {
      serdeProperties.putAll(delimiters((RowFormatDelimitedContext) rowFormat));
    }
    return new StorageClause(
        null,
        serdeProperties,
        location,
        hive(storedAs == null ? null : storedAs.fileFormat(), rowFormat, serde));
  }

  private StorageClause.Hive hive(
      @Nullable FileFormatContext format,
      @Nullable RowFormatContext rowFormat,
      @Nullable String serde) {
    if (format instanceof TableFileFormatContext classes) {
      return new StorageClause.Hive(
          null, syntax.string(classes.inFmt), syntax.string(classes.outFmt), serde);
    }
    String name =
        format == null
            ? null
            : syntax.identifier(((GenericFileFormatContext) format).simpleIdentifier());
    if (name != null
        && rowFormat instanceof RowFormatDelimitedContext
        && !name.equalsIgnoreCase("textfile")) {
      throw Refusals.invalid(
          rowFormat,
          "ROW FORMAT DELIMITED goes with STORED AS TEXTFILE, and not with "
              + Quoting.name(name)
              + ".");
    }
    return new StorageClause.Hive(name, null, null, serde);
  }

  private Map<String, String> delimiters(RowFormatDelimitedContext node) {
    if (node.linesSeparatedBy != null && !syntax.string(node.linesSeparatedBy).equals("\n")) {
      throw Syntax.error(
          Condition.INVALID_SQL_SYNTAX,
          "LINES TERMINATED BY takes only '\\n'.",
          node.linesSeparatedBy);
    }
    Map<String, String> properties = new LinkedHashMap<>();
    putIfGiven(properties, "field.delim", node.fieldsTerminatedBy);
    putIfGiven(properties, "serialization.format", node.fieldsTerminatedBy);
    putIfGiven(properties, "escape.delim", node.escapedBy);
    // The misspelling is Hive's own.
    putIfGiven(properties, "colelction.delim", node.collectionItemsTerminatedBy);
    putIfGiven(properties, "mapkey.delim", node.keysTerminatedBy);
    putIfGiven(properties, "line.delim", node.linesSeparatedBy);
    putIfGiven(properties, "serialization.null.format", node.nullDefinedAs);
    return properties;
  }

  private void putIfGiven(
      Map<String, String> properties, String key, @Nullable StringLitContext value) {
    if (value != null) {
      properties.put(key, syntax.string(value));
    }
  }
}
