package dev.tarn.integration.flyway;

import java.io.IOException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.Token;
import org.flywaydb.core.internal.parser.TokenType;

/** Splits a migration into statements, with Spark's quotes and escapes. */
final class MigrationParser extends Parser {
  private static final int PEEK_DEPTH = 2;

  MigrationParser(Configuration configuration, ParsingContext context) {
    super(configuration, context, PEEK_DEPTH);
  }

  @Override
  protected char getIdentifierQuote() {
    return '`';
  }

  @Override
  protected char getAlternativeStringLiteralQuote() {
    return '"';
  }

  @Override
  protected Token handleStringLiteral(
      PeekingReader reader, ParserContext context, int position, int line, int column)
      throws IOException {
    reader.swallowUntilIncludingWithEscape((char) reader.read(), true, '\\');
    return new Token(
        TokenType.STRING, position, line, column, null, null, context.getParensDepth());
  }

  @Override
  protected Token handleAlternativeStringLiteral(
      PeekingReader reader, ParserContext context, int position, int line, int column)
      throws IOException {
    return handleStringLiteral(reader, context, position, line, column);
  }
}
