package dev.tarn.setting;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Keeps passwords and keys out of what SET, SHOW and DESCRIBE print, and of the shell's history.
 */
public final class Secrets {
  private static final String HIDDEN = "*********(redacted)";
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)secret|password|token|access[.]?key|encryption[.]key");
  private static final Pattern SECRET_INSIDE =
      Pattern.compile("(?i)(" + SECRET_KEY.pattern() + ")=|://[^/:@]*:[^/@]*@");

  private Secrets() {}

  /** Returns the value, or a stand-in if its key names a secret or it holds one, as a URL may. */
  public static String hide(String key, String value) {
    return SECRET_KEY.matcher(key).find() || SECRET_INSIDE.matcher(value).find() ? HIDDEN : value;
  }

  /** Returns whether a statement names a secret or holds one. */
  public static boolean mayBeIn(String statement) {
    return SECRET_KEY.matcher(statement).find() || SECRET_INSIDE.matcher(statement).find();
  }

  /** Returns the entries in the order of their keys, with secrets hidden. */
  public static SortedMap<String, String> hide(Map<String, String> entries) {
    SortedMap<String, String> shown = new TreeMap<>(entries);
    shown.replaceAll(Secrets::hide);
    return shown;
  }
}
