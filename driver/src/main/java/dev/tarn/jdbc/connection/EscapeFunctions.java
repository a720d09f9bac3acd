package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions of JDBC's {@code fn} escape that Spark names or defines in another way. */
final class EscapeFunctions {
  private static final Pattern CALL = Pattern.compile("(?s)(\\w+)\\s*\\((.*)\\)\\s*");

  /** The lambda computes the number once, so that its sign and its digits are of one value. */
  private static final String TRUNCATE =
      "transform(array(%1$s), n_ -> if(n_ < 0, ceil(n_, %2$s), floor(n_, %2$s)))[0]";

  private EscapeFunctions() {}

  /** If {@code inPlace}, a call whose arguments would be moved or repeated stays as it is. */
  static String translate(String call, boolean inPlace) {
    Matcher parts = CALL.matcher(call);
    if (!parts.matches()) {
      return call;
    }
    List<String> arguments = split(parts.group(2));
    String template =
        switch (parts.group(1).toLowerCase(Locale.ROOT) + "/" + arguments.size()) {
          case "convert/2" -> "CAST(%s AS " + typeName(arguments.get(1)) + ")";
          case "curtime/0", "current_time/0" -> "date_format(now(), 'HH:mm:ss')";
          case "database/0" -> "current_database()";
          case "dayname/1" -> "date_format(%s, 'EEEE')";
          case "insert/4" -> inPlace ? null : "overlay(%1$s, %4$s, %2$s, %3$s)";
          case "length/1" -> "length(rtrim(%s))";
          case "monthname/1" -> "date_format(%s, 'MMMM')";
          case "timestampadd/3", "timestampdiff/3" ->
              parts.group(1) + "(" + unitName(arguments.get(0)) + ", %2$s, %3$s)";
          case "truncate/2" -> inPlace ? null : TRUNCATE;
          case "week/1" -> "weekofyear(%s)";
          default -> null;
        };
    return template == null ? call : template.formatted(arguments.toArray());
  }

  private static String typeName(String jdbcName) {
    String name = word(jdbcName, "SQL_");
    return switch (name) {
      case "CHAR", "VARCHAR", "LONGVARCHAR", "NCHAR", "NVARCHAR", "LONGNVARCHAR", "CLOB", "NCLOB" ->
          "STRING";
      case "VARBINARY", "LONGVARBINARY", "BLOB" -> "BINARY";
      case "BIT" -> "BOOLEAN";
      case "FLOAT" -> "DOUBLE";
      case "DECIMAL", "NUMERIC" -> "DECIMAL(38,18)";
      default -> name;
    };
  }

  private static String unitName(String jdbcName) {
    return word(jdbcName, "SQL_TSI_");
  }

  private static String word(String argument, String prefix) {
    String word = argument.strip().toUpperCase(Locale.ROOT);
    if (!word.matches("\\w+")) {
      throw Condition.PARSE_SYNTAX_ERROR.error(
          "A JDBC escape has "
              + Quoting.string(argument.strip())
              + " where a name that starts with "
              + prefix
              + " belongs.");
    }
    return word.startsWith(prefix) ? word.substring(prefix.length()) : word;
  }

  private static List<String> split(String text) {
    List<String> arguments = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (int i = 0; i < text.length(); i = Math.max(InertText.skipInert(text, i), i + 1)) {
      char next = text.charAt(i);
      if (next == '(' || next == ')') {
        depth += next == '(' ? 1 : -1;
      } else if (next == ',' && depth == 0) {
        arguments.add(text.substring(start, i));
        start = i + 1;
      }
    }
    if (!text.isBlank()) {
      arguments.add(text.substring(start));
    }
    return arguments;
  }
}
