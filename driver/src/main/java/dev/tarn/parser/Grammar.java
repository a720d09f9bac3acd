package dev.tarn.parser;

import dev.tarn.api.Condition;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Checkpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.jspecify.annotations.Nullable;

/** Runs Spark's generated lexer and parser. */
public final class Grammar {
  /** The longest statement, in characters. */
  public static final int MAX_LENGTH = 16 << 20;

  /** The deepest nesting of parentheses. */
  public static final int MAX_NESTING = 200;

  public static final String OPTIMIZE = "OPTIMIZE";

  public static final String HISTORY = "HISTORY";

  private static final Pattern KEYWORD = Pattern.compile("'([A-Z][A-Z_]*)'");

  private Grammar() {}

  /** Returns the grammar's keywords, in order. */
  public static List<String> keywords() {
    return IntStream.rangeClosed(0, SqlBaseLexer.VOCABULARY.getMaxTokenType())
        .mapToObj(
            type -> KEYWORD.matcher(String.valueOf(SqlBaseLexer.VOCABULARY.getLiteralName(type))))
        .filter(Matcher::matches)
        .map(match -> match.group(1))
        .sorted()
        .toList();
  }

  static CommonTokenStream tokens(String sql) {
    if (sql.length() > MAX_LENGTH) {
      throw Condition.LIMIT_EXCEEDED.error(
          "A statement has at most "
              + MAX_LENGTH
              + " characters. Split it, or put its rows in a file.");
    }
    CharStream characters = new UpperCaseLookahead(sql);
    SqlBaseLexer lexer = new SqlBaseLexer(characters);
    lexer.removeErrorListeners();
    CommonTokenStream tokens = new InterruptibleTokens(lexer);
    tokens.fill();
    if (lexer.has_unclosed_bracketed_comment) {
      throw Condition.UNCLOSED_BRACKETED_COMMENT.error(
          "A comment that starts with /* never ends. Close it with */.");
    }
    int depth = 0;
    for (Token token : tokens.getTokens()) {
      depth +=
          token.getType() == SqlBaseLexer.LEFT_PAREN
              ? 1
              : token.getType() == SqlBaseLexer.RIGHT_PAREN ? -1 : 0;
      if (depth > MAX_NESTING) {
        throw Condition.LIMIT_EXCEEDED.error(
            "Parentheses nest at most " + MAX_NESTING + " deep. Name the inner parts with WITH.");
      }
    }
    return tokens;
  }

  /**
   * Spark's grammar lacks Delta Lake's OPTIMIZE, whose table and condition are written as those of
   * DELETE FROM. So it is parsed as that, and its first token keeps its text.
   */
  static CommonTokenStream withOptimize(CommonTokenStream tokens) {
    Token first = tokens.LT(1);
    if (!first.getText().equalsIgnoreCase(OPTIMIZE)) {
      return tokens;
    }
    List<Token> all = new ArrayList<>(tokens.getTokens());
    if (all.stream().anyMatch(token -> token.getText().equalsIgnoreCase("ZORDER"))) {
      throw Condition.NOT_SUPPORTED.error("Tarn does not support ZORDER BY. Leave it out.");
    }
    CommonToken from = new CommonToken(first);
    from.setType(SqlBaseLexer.FROM);
    all.add(first.getTokenIndex() + 1, from);
    ((CommonToken) first).setType(SqlBaseLexer.DELETE);
    return new CommonTokenStream(new ListTokenSource(all));
  }

  /**
   * Nor has it DESCRIBE HISTORY, whose table and limit are written as those of TABLE. Its first
   * token then has the text HISTORY.
   */
  static CommonTokenStream withHistory(CommonTokenStream tokens) {
    Token word = tokens.LT(2);
    if ((tokens.LA(1) != SqlBaseLexer.DESCRIBE && tokens.LA(1) != SqlBaseLexer.DESC)
        || !word.getText().equalsIgnoreCase(HISTORY)
        || Set.of(
                Token.EOF,
                SqlBaseLexer.SEMICOLON,
                SqlBaseLexer.DOT,
                SqlBaseLexer.PARTITION,
                SqlBaseLexer.AS)
            .contains(tokens.LA(3))) {
      return tokens;
    }
    ((CommonToken) word).setType(SqlBaseLexer.TABLE);
    return new CommonTokenStream(
        new ListTokenSource(tokens.getTokens().subList(word.getTokenIndex(), tokens.size())));
  }

  /** Parses with the fast prediction mode, and with the exact one only where that fails. */
  static <T extends ParserRuleContext> T parse(
      CommonTokenStream tokens, Settings settings, Function<SqlBaseParser, T> rule) {
    SqlBaseParser parser = new SqlBaseParser(tokens);
    parser.double_quoted_identifiers =
        settings.ansi() && settings.isOn(Setting.DOUBLE_QUOTED_IDENTIFIERS);
    parser.parameter_substitution_enabled = true;
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException notSimple) {
      parser.reset();
      parser.setErrorHandler(new DefaultErrorStrategy());
      parser.addErrorListener(new FirstErrorThrower());
      parser.getInterpreter().setPredictionMode(PredictionMode.LL);
      return rule.apply(parser);
    }
  }

  /** The lexer's work goes through {@code fetch}, and all the parser's through {@code consume}. */
  private static final class InterruptibleTokens extends CommonTokenStream {
    InterruptibleTokens(SqlBaseLexer lexer) {
      super(lexer);
    }

    @Override
    protected int fetch(int count) {
      Checkpoint.pass();
      return super.fetch(count);
    }

    @Override
    public void consume() {
      Checkpoint.pass();
      super.consume();
    }
  }

  private static final class FirstErrorThrower extends BaseErrorListener {
    @Override
    public void syntaxError(
        Recognizer<?, ?> recognizer,
        Object symbol,
        int line,
        int column,
        String message,
        @Nullable RecognitionException cause) {
      Token token = (Token) symbol;
      String detail =
          token.getType() == Token.EOF
              ? "The statement ends too early."
              : "Syntax error at or near '" + token.getText() + "'.";
      throw Condition.PARSE_SYNTAX_ERROR.error(detail).at(line, column + 1);
    }
  }
}
