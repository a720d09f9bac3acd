package dev.tarn.parser.statement;

/** SET with a key and a value, or SET TIME ZONE. */
public record SetSetting(String key, String value) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
