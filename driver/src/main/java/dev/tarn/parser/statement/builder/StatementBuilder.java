package dev.tarn.parser.statement.builder;

import dev.tarn.parser.Syntax;
import dev.tarn.parser.statement.Statement;
import org.antlr.v4.runtime.tree.RuleNode;
import org.apache.spark.sql.catalyst.parser.SqlBaseParserBaseVisitor;
import org.jspecify.annotations.Nullable;

/** Builds one family of statements, and gives null for any other. */
abstract class StatementBuilder extends SqlBaseParserBaseVisitor<@Nullable Statement> {
  final Syntax syntax;
  final Clauses clauses;

  StatementBuilder(Syntax syntax) {
    this.syntax = syntax;
    this.clauses = new Clauses(syntax);
  }

  @Override
  public final @Nullable Statement visitChildren(RuleNode node) {
    return null;
  }
}
