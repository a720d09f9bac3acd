package dev.tarn.storage.partition;

import com.google.common.base.Utf8;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.store.Location;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The {@code name=value} folders of partitions, escaped as Hive does. */
public final class PartitionPaths {
  private static final String ESCAPED = "\"#%'*/:=?\\\u007F{[]^";
  private static final String ESCAPED_ON_WINDOWS = ESCAPED + " <>|";
  private static final HexFormat ESCAPE = HexFormat.of().withPrefix("%").withUpperCase();
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");

  private PartitionPaths() {}

  /** Returns the folder that a table gives these leading partition values. */
  public static Location defaultFolder(TableDefinition table, List<String> values) {
    return defaultFolder(table.location(), table, values);
  }

  public static Location defaultFolder(Location top, TableDefinition table, List<String> values) {
    return top.resolve(relativePath(table, ColumnDefinition::storedName, values));
  }

  /**
   * Returns a partition as SHOW PARTITIONS and messages name it, such as {@code
   * year=2024/city=a%2Fb}.
   */
  public static String describe(TableDefinition table, List<String> values) {
    return relativePath(table, ColumnDefinition::name, values);
  }

  public static String escape(String text, boolean onWindows) {
    String special = onWindows ? ESCAPED_ON_WINDOWS : ESCAPED;
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      // Windows drops the dots at the end of a name.
      boolean isDropped = onWindows && next == '.' && i == text.length() - 1;
      if (next < ' ' || special.indexOf(next) >= 0 || isDropped) {
        escaped.append(ESCAPE.formatHex(new byte[] {(byte) next}));
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }

  /**
   * Reverses {@link #escape}, and the escaping of UTF-8 by pandas, polars and DuckDB. Bytes that
   * are not UTF-8 are a letter each, as to Hive, and a percent sign that starts no escape stands
   * for itself.
   */
  public static String unescape(String text) {
    return text.indexOf('%') < 0
        ? text
        : ESCAPES
            .matcher(text)
            .replaceAll(run -> Matcher.quoteReplacement(decode(ESCAPE.parseHex(run.group()))));
  }

  private static String decode(byte[] bytes) {
    return new String(
        bytes, Utf8.isWellFormed(bytes) ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
  }

  private static String relativePath(
      TableDefinition table, Function<ColumnDefinition, String> name, List<String> values) {
    boolean onWindows = table.location().isOnWindows();
    return IntStream.range(0, values.size())
        .mapToObj(
            i ->
                escape(name.apply(table.partitionColumns().get(i)), onWindows)
                    + "="
                    + escape(values.get(i), onWindows))
        .collect(Collectors.joining("/"));
  }
}
