package dev.tarn.command.state;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.parser.ast.Expr;
import dev.tarn.spi.TypedValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A connection's SQL variables. */
public final class Variables {
  private final Map<String, Variable> byName = new ConcurrentHashMap<>();

  /**
   * A variable's value, and what it was declared with.
   *
   * @param declaredType may be CHAR or VARCHAR, where the value's type is STRING
   */
  public record Variable(DataType declaredType, @Nullable Expr defaultValue, TypedValue value) {}

  /** Returns the one spelling of a variable's name, or refuses a name that no variable can have. */
  public static String key(List<String> name) {
    return SessionNames.unqualified(name).orElseThrow(() -> unresolved(name));
  }

  public Optional<Variable> find(List<String> name) {
    return SessionNames.unqualified(name).map(byName::get);
  }

  public Variable require(List<String> name) {
    return find(name).orElseThrow(() -> unresolved(name));
  }

  public void put(List<String> name, Variable variable) {
    byName.put(key(name), variable);
  }

  /** Removes a variable, and returns whether there was one. */
  public boolean remove(List<String> name) {
    return byName.remove(key(name)) != null;
  }

  /** Returns the variables as they are, for {@link #restore}. */
  public Map<String, Variable> snapshot() {
    return Map.copyOf(byName);
  }

  public void restore(Map<String, Variable> snapshot) {
    byName.putAll(snapshot);
  }

  private static TarnException unresolved(List<String> name) {
    return Condition.UNRESOLVED_VARIABLE.error(
        "There is no variable "
            + Quoting.name(name)
            + ". DECLARE makes one, in `system`.`session`.");
  }
}
