package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import dev.tarn.spi.Backend;
import dev.tarn.spi.Parameters;
import dev.tarn.spi.TypedValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The text of a prepared statement with its escapes translated. A translation may move or repeat a
 * parameter, so this knows the parameters as they were written, and where each went.
 */
public final class PreparedText {

  private final String sql;
  private final List<String> markers;

  /** For each parameter of the translation, its index among those that were written. */
  private final List<Integer> origins;

  /** The parser lists the parameters of Spark SQL, as {@link Backend#parameters} does. */
  public PreparedText(String written, Function<String, List<String>> parser) {
    sql = Escapes.translate(written);
    String inPlace = Escapes.translate(written, Escapes.Form.IN_PLACE);
    markers = parser.apply(inPlace);
    origins =
        !sql.equals(inPlace) && markers.contains(Backend.POSITIONAL)
            ? origins(Escapes.translate(written, Escapes.Form.NUMBERED))
            : IntStream.range(0, markers.size()).boxed().toList();
  }

  public String sql() {
    return sql;
  }

  /** Returns the parameters in the order in which the statement's writer counts them. */
  public List<String> markers() {
    return markers;
  }

  /** Takes one value for each of the {@link #markers}. */
  public Parameters bind(List<TypedValue> values) {
    return Parameters.of(markers, origins.stream().map(values::get).toList());
  }

  private List<Integer> origins(String numbered) {
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < numbered.length(); i = Math.max(InertText.skipInert(numbered, i), i + 1)) {
      if (numbered.charAt(i) == '?') {
        found.add(Integer.parseInt(numbered, i + 1, numbered.indexOf('#', i), 10));
      }
    }
    if (Set.copyOf(found).size() != markers.size()) {
      throw Condition.NOT_SUPPORTED.error(
          "A ${variable} adds a parameter to a statement whose escapes move others. Use named parameters.");
    }
    return found;
  }
}
