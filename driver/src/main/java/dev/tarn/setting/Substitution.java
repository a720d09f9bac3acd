package dev.tarn.setting;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${key}} in the text of a statement by the value that SET gave the key. */
public final class Substitution {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?:(\\w+?):)?(\\S+?)}");
  private static final Set<String> SETTING_PREFIXES =
      Set.of("spark", "sparkconf", "hivevar", "hiveconf");
  private static final Set<String> PROCESS_PREFIXES = Set.of("env", "system");
  private static final int MAX_LENGTH = 1 << 26;

  private Substitution() {}

  /**
   * Returns the text with its references replaced. Spark leaves out an unset key, which turns
   * 'out/${day}' into its parent; here it is an error.
   */
  public static String apply(String sql, Settings settings) {
    boolean wanted = sql.contains("${") && settings.isOn(Setting.VARIABLE_SUBSTITUTE);
    return wanted ? expand(sql, settings, new HashSet<>()) : sql;
  }

  private static String expand(String text, Settings settings, Set<String> expanding) {
    Matcher reference = REFERENCE.matcher(text);
    StringBuilder expanded = new StringBuilder();
    while (reference.find()) {
      reference.appendReplacement(
          expanded, Matcher.quoteReplacement(replacement(reference, settings, expanding)));
      if (expanded.length() > MAX_LENGTH) {
        throw Condition.LIMIT_EXCEEDED.error(
            "Substitution makes the statement longer than " + MAX_LENGTH + " characters.");
      }
    }
    return reference.appendTail(expanded).toString();
  }

  private static String replacement(Matcher reference, Settings settings, Set<String> expanding) {
    String prefix = reference.group(1);
    String key = reference.group(2);
    if (prefix != null && PROCESS_PREFIXES.contains(prefix)) {
      // On a server these would show one user the secrets of the process.
      throw Condition.NOT_SUPPORTED.error(
          "Tarn does not substitute "
              + reference.group()
              + " from its process. Give the value with SET, and write ${key}.");
    } else if (prefix != null && !SETTING_PREFIXES.contains(prefix)) {
      return reference.group();
    } else if (S3Settings.standardKey(key).isPresent()
        && Secrets.mayBeIn(key + " " + settings.stated(key).orElse(""))) {
      throw Condition.NOT_SUPPORTED.error(
          "Tarn does not substitute " + reference.group() + ", which is a secret.");
    } else if (!expanding.add(key)) {
      throw Condition.INVALID_OPERATION.error(
          "The value of " + Quoting.name(key) + " refers to itself. SET it again.");
    }
    String value =
        expand(
            settings.stated(key).orElseThrow(() -> unset(reference.group(), key)),
            settings,
            expanding);
    expanding.remove(key);
    return value;
  }

  private static TarnException unset(String reference, String key) {
    return Condition.SQL_CONF_NOT_FOUND.error(
        "The statement has "
            + reference
            + ", but "
            + Quoting.name(key)
            + " is not set. SET it, or set "
            + Setting.VARIABLE_SUBSTITUTE.key()
            + " to false to keep the text.");
  }
}
