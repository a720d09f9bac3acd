package dev.tarn.api;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes names and text so that Spark SQL reads them back unchanged. */
public final class Quoting {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private Quoting() {}

  /** Returns the name in backticks. */
  public static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** Returns the parts of a qualified name, each in backticks, joined by dots. */
  public static String name(List<String> parts) {
    return parts.stream().map(Quoting::name).collect(Collectors.joining("."));
  }

  /** Returns the name, in backticks unless it is a plain word. */
  public static String nameIfNeeded(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : name(name);
  }

  /** Returns the text as a string literal. */
  public static String string(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\r", "\\r") + "'";
  }
}
