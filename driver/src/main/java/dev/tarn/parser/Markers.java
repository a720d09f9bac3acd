package dev.tarn.parser;

import dev.tarn.api.Condition;
import dev.tarn.spi.Backend;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedParameterMarkerContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PosParameterLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PositionalParameterMarkerRuleContext;

/**
 * The parameter markers of a statement.
 *
 * @param indexes the number, from 0, of each question mark, by its place in the text
 */
record Markers(Map<Integer, Integer> indexes, Set<String> named) {
  static final Markers NONE = new Markers(Map.of(), Set.of());

  static Markers find(ParserRuleContext root) {
    Map<Integer, Integer> indexes = new HashMap<>();
    Set<String> named = new LinkedHashSet<>();
    // A long chain of operators makes a tree too deep to recurse over.
    Deque<ParseTree> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      ParseTree node = pending.pop();
      if (node instanceof PosParameterLiteralContext
          || node instanceof PositionalParameterMarkerRuleContext) {
        indexes.put(((ParserRuleContext) node).getStart().getStartIndex(), indexes.size());
      } else if (node instanceof NamedParameterMarkerContext marker) {
        named.add(Syntax.unquote(marker.simpleIdentifier().getText()));
      }
      for (int i = node.getChildCount() - 1; i >= 0; i--) {
        pending.push(node.getChild(i));
      }
    }
    if (!indexes.isEmpty() && !named.isEmpty()) {
      throw Condition.INVALID_QUERY_MIXED_QUERY_PARAMETERS.error(
          "The statement has both named and positional parameters. Use one kind.");
    }
    return new Markers(indexes, named);
  }

  List<String> names() {
    return named.isEmpty()
        ? Collections.nCopies(indexes.size(), Backend.POSITIONAL)
        : List.copyOf(named);
  }
}
