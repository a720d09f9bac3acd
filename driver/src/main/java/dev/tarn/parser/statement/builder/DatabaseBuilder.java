package dev.tarn.parser.statement.builder;

import dev.tarn.api.Catalog;
import dev.tarn.parser.Syntax;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.statement.AlterDatabase;
import dev.tarn.parser.statement.CreateDatabase;
import dev.tarn.parser.statement.DescribeDatabase;
import dev.tarn.parser.statement.DropDatabase;
import dev.tarn.parser.statement.ShowCatalogs;
import dev.tarn.parser.statement.ShowCurrentDatabase;
import dev.tarn.parser.statement.ShowDatabases;
import dev.tarn.parser.statement.Statement;
import dev.tarn.parser.statement.UseDatabase;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CommentNamespaceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateNamespaceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DescribeNamespaceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DropNamespaceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetCatalogContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetNamespaceLocationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetNamespacePropertiesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ShowCatalogsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ShowCurrentNamespaceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ShowNamespacesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnsetNamespacePropertiesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UseNamespaceContext;

/** Builds the statements on databases. */
final class DatabaseBuilder extends StatementBuilder {
  DatabaseBuilder(Syntax syntax) {
    super(syntax);
  }

  @Override
  public Statement visitCreateNamespace(CreateNamespaceContext node) {
    clauses.checkCollation(node.collationSpec());
    return new CreateDatabase(
        syntax.name(node.identifierReference()),
        node.EXISTS() != null,
        clauses.location(node.locationSpec()),
        clauses.properties(node.propertyList(), node.commentSpec()));
  }

  @Override
  public Statement visitSetNamespaceProperties(SetNamespacePropertiesContext node) {
    return new AlterDatabase(
        syntax.name(node.identifierReference()),
        null,
        clauses.properties(node.propertyList()),
        List.of());
  }

  @Override
  public Statement visitUnsetNamespaceProperties(UnsetNamespacePropertiesContext node) {
    return new AlterDatabase(
        syntax.name(node.identifierReference()), null, Map.of(), clauses.keys(node.propertyList()));
  }

  @Override
  public Statement visitSetNamespaceLocation(SetNamespaceLocationContext node) {
    return new AlterDatabase(
        syntax.name(node.identifierReference()),
        syntax.string(node.locationSpec().stringLit()),
        Map.of(),
        List.of());
  }

  @Override
  public Statement visitCommentNamespace(CommentNamespaceContext node) {
    String comment =
        Objects.requireNonNullElse(clauses.stringIfAny(node.comment().stringLit()), "");
    return new AlterDatabase(
        syntax.name(node.identifierReference()), null, Map.of(Catalog.COMMENT, comment), List.of());
  }

  @Override
  public Statement visitDropNamespace(DropNamespaceContext node) {
    return new DropDatabase(
        syntax.name(node.identifierReference()), node.EXISTS() != null, node.CASCADE() != null);
  }

  @Override
  public Statement visitUse(UseContext node) {
    return new UseDatabase(syntax.name(node.identifierReference()), false);
  }

  @Override
  public Statement visitUseNamespace(UseNamespaceContext node) {
    return new UseDatabase(syntax.name(node.identifierReference()), false);
  }

  @Override
  public Statement visitSetCatalog(SetCatalogContext node) {
    return new UseDatabase(
        syntax.expressions().expression(node.expression()) instanceof Expr.Name name
            ? name.parts()
            : List.of(String.valueOf(syntax.evaluate(node.expression()).value())),
        true);
  }

  @Override
  public Statement visitShowCatalogs(ShowCatalogsContext node) {
    return new ShowCatalogs(clauses.stringIfAny(node.pattern));
  }

  @Override
  public Statement visitShowCurrentNamespace(ShowCurrentNamespaceContext node) {
    return new ShowCurrentDatabase();
  }

  @Override
  public Statement visitShowNamespaces(ShowNamespacesContext node) {
    return new ShowDatabases(
        node.multipartIdentifier() == null ? List.of() : syntax.name(node.multipartIdentifier()),
        clauses.stringIfAny(node.pattern));
  }

  @Override
  public Statement visitDescribeNamespace(DescribeNamespaceContext node) {
    return new DescribeDatabase(syntax.name(node.identifierReference()), node.EXTENDED() != null);
  }
}
