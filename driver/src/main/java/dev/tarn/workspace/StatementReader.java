package dev.tarn.workspace;

import dev.tarn.parser.Bindings;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.statement.Statement;
import dev.tarn.parser.statement.builder.StatementParser;
import dev.tarn.setting.Settings;
import dev.tarn.setting.Substitution;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Parameters;
import dev.tarn.spi.TypedValue;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a connection's statements. It keeps the last parse, which a prepared statement reuses. */
public final class StatementReader {
  private final Workspace workspace;
  private volatile @Nullable Parsed last;

  private record Parsed(String sql, Settings settings, SqlText text) {}

  StatementReader(Workspace workspace) {
    this.workspace = workspace;
  }

  public SqlText parse(String sql) {
    Settings settings = workspace.state().settings();
    String substituted = Substitution.apply(sql, settings);
    Parsed parsed = last;
    if (parsed == null || !parsed.sql.equals(substituted) || !parsed.settings.equals(settings)) {
      parsed = new Parsed(substituted, settings, SqlText.parse(substituted, settings));
      last = parsed;
    }
    return parsed.text;
  }

  public Statement read(String sql, Parameters parameters, Execution execution) {
    return StatementParser.parse(
        parse(sql)
            .bind(
                new Bindings() {
                  @Override
                  public Optional<TypedValue> positional(int index) {
                    return index < parameters.positional().size()
                        ? Optional.of(parameters.positional().get(index))
                        : Optional.empty();
                  }

                  @Override
                  public Optional<TypedValue> named(String name) {
                    return Optional.ofNullable(parameters.named().get(name));
                  }

                  @Override
                  public TypedValue evaluate(Expr expression) {
                    return workspace.commands(execution).evaluate(expression);
                  }
                }));
  }
}
