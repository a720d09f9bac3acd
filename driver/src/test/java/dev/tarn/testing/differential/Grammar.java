package dev.tarn.testing.differential;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes random SQL by the rules in grammar.txt. The same seed gives the same SQL. */
final class Grammar {
  private static final Pattern REFERENCE = Pattern.compile("\\{([a-z]+)(?:@([a-z]+))?}|@");
  private static final int DEEPEST = 3;

  private final Map<String, List<String>> rules = new HashMap<>();
  private final Random random;

  /**
   * What an expression may refer to.
   *
   * @param table the alias of the table, or the empty string if there are only literals
   * @param depth how many calls enclose the expression
   */
  private record Scope(String table, int depth) {}

  Grammar(long seed) throws IOException {
    random = new Random(new SplittableRandom(seed).nextLong());
    List<String> alternatives = new ArrayList<>();
    for (String line : resource("grammar.txt").lines().toList()) {
      if (line.startsWith(" ")) {
        alternatives.addAll(List.of(line.strip().split(" ; ", -1)));
      } else if (line.endsWith(":")) {
        alternatives = new ArrayList<>();
        rules.put(line.substring(0, line.length() - 1), alternatives);
      }
    }
  }

  static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(Grammar.class, name), StandardCharsets.UTF_8);
  }

  /** Expands a rule over the columns of the table {@code t}. */
  String withColumns(String rule) {
    return expand(rule, new Scope("t", rule.equals("any") ? 0 : 1));
  }

  /** Expands a rule over literals alone. */
  String withLiterals(String rule) {
    return expand(rule, new Scope("", 0));
  }

  private String expand(String rule, Scope scope) {
    if (!rules.containsKey(rule + ".column")) {
      return substitute(rule, scope);
    } else if (scope.depth() == 0 || (scope.depth() < DEEPEST && random.nextInt(3) == 0)) {
      return substitute(rule, new Scope(scope.table(), scope.depth() + 1));
    }
    return substitute(
        rule + (scope.table().isEmpty() || random.nextInt(4) == 0 ? ".literal" : ".column"), scope);
  }

  private String substitute(String rule, Scope scope) {
    List<String> alternatives = Objects.requireNonNull(rules.get(rule), rule);
    return REFERENCE
        .matcher(alternatives.get(random.nextInt(alternatives.size())))
        .replaceAll(
            reference -> {
              if (reference.group(1) == null) {
                return scope.table() + ".";
              }
              String table = Objects.requireNonNullElse(reference.group(2), scope.table());
              return Matcher.quoteReplacement(
                  expand(reference.group(1), new Scope(table, scope.depth())));
            });
  }
}
