package dev.tarn.parser.statement.builder;

import dev.tarn.api.Quoting;
import dev.tarn.parser.QueryBuilder;
import dev.tarn.parser.Syntax;
import dev.tarn.parser.statement.Destination;
import dev.tarn.parser.statement.Insert;
import dev.tarn.parser.statement.LoadData;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.parser.statement.Statement;
import dev.tarn.parser.statement.StorageClause;
import dev.tarn.parser.statement.TruncateTable;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DmlStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DmlStatementNoWithContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertIntoContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertIntoTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertOverwriteDirContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertOverwriteHiveDirContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertOverwriteTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LoadDataContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultiInsertQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OptionsClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionSpecContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleInsertQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TruncateTableContext;

/** Builds queries, and the statements that write rows. */
final class WriteBuilder extends StatementBuilder {
  WriteBuilder(Syntax syntax) {
    super(syntax);
  }

  @Override
  public Statement visitStatementDefault(StatementDefaultContext node) {
    return new QueryStatement(syntax.queries().query(node.query()));
  }

  @Override
  public Statement visitDmlStatement(DmlStatementContext node) {
    QueryBuilder queries = syntax.queries();
    DmlStatementNoWithContext body = node.dmlStatementNoWith();
    if (body instanceof SingleInsertQueryContext single) {
      return new Insert(
          List.of(
              new Insert.Branch(
                  target(single.insertInto()),
                  queries.with(node.ctes(), queries.query(single.query())))));
    } else if (body instanceof MultiInsertQueryContext multiple) {
      return new Insert(
          multiple.multiInsertQueryBody().stream()
              .map(
                  branch ->
                      new Insert.Branch(
                          target(branch.insertInto()),
                          queries.with(
                              node.ctes(),
                              queries.fromFirst(
                                  multiple.fromClause(), branch.fromStatementBody()))))
              .toList());
    }
    return new RowChangeBuilder(syntax, node.ctes()).build(body);
  }

  @Override
  public Statement visitLoadData(LoadDataContext node) {
    return new LoadData(
        syntax.name(node.identifierReference()),
        syntax.string(node.path),
        node.LOCAL() != null,
        node.OVERWRITE() != null,
        clauses.partition(node.partitionSpec()));
  }

  @Override
  public Statement visitTruncateTable(TruncateTableContext node) {
    return new TruncateTable(
        syntax.name(node.identifierReference()), clauses.partition(node.partitionSpec()));
  }

  private Destination target(InsertIntoContext node) {
    if (node instanceof InsertIntoTableContext into) {
      if (into.EXISTS() != null) {
        throw Refusals.invalidClause(into, "INSERT INTO with IF NOT EXISTS");
      }
      return table(into, false, into.NAME() != null, false, into.EVOLUTION() != null);
    } else if (node instanceof InsertOverwriteTableContext overwrite) {
      return table(
          overwrite,
          true,
          overwrite.NAME() != null,
          overwrite.EXISTS() != null,
          overwrite.EVOLUTION() != null);
    } else if (node instanceof InsertOverwriteDirContext folder) {
      return new Destination.IntoDirectory(
          new StorageClauseBuilder(syntax)
              .storage(
                  folder.tableProvider(),
                  null,
                  null,
                  clauses.properties(folder.options),
                  clauses.stringIfAny(folder.path)));
    } else if (node instanceof InsertOverwriteHiveDirContext folder) {
      StorageClause storage =
          new StorageClauseBuilder(syntax)
              .storage(
                  null,
                  folder.rowFormat(),
                  folder.createFileFormat(),
                  Map.of(),
                  syntax.string(folder.path));
      return new Destination.IntoDirectory(
          storage.namesFormat()
              ? storage
              : new StorageClause("hive", Map.of(), storage.location(), null));
    }
    throw Refusals.notForFiles(
        node, "INSERT with REPLACE", "Use INSERT OVERWRITE with a PARTITION clause.");
  }

  /** Reads the clauses that INSERT INTO and INSERT OVERWRITE share. */
  private Destination table(
      InsertIntoContext node,
      boolean overwrite,
      boolean byName,
      boolean ifNotExists,
      boolean evolves) {
    PartitionSpecContext partition = node.getRuleContext(PartitionSpecContext.class, 0);
    OptionsClauseContext options = node.getRuleContext(OptionsClauseContext.class, 0);
    List<String> dynamic = clauses.dynamicColumns(partition);
    if (evolves) {
      throw Refusals.notForFiles(
          node, "WITH SCHEMA EVOLUTION", "Add the columns with ALTER TABLE first.");
    } else if (ifNotExists && !dynamic.isEmpty()) {
      throw Refusals.invalid(
          node,
          "IF NOT EXISTS needs a value for the partition column "
              + Quoting.name(dynamic.get(0))
              + ".");
    }
    return new Destination.IntoTable(
        syntax.name(node.getRuleContext(IdentifierReferenceContext.class, 0)),
        overwrite,
        clauses.staticPartition(partition),
        dynamic,
        ifNotExists,
        syntax.identifiers(node.getRuleContext(IdentifierListContext.class, 0)),
        byName,
        clauses.properties(options == null ? null : options.options));
  }
}
