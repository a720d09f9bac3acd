package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.TableDefinition;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The {@code name=value} folders of partitions, escaped as Hive does. */
public final class PartitionPaths {
  private static final String ESCAPED =
      "\"#%'*/:=?\\\u007F{[]^" + (File.separatorChar == '\\' ? " <>|" : "");

  private PartitionPaths() {}

  /** Returns the path of the leading partition values, such as {@code year=2024/city=a%2Fb}. */
  public static String relativePath(List<String> names, List<String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> escape(names.get(i)) + "=" + escape(values.get(i)))
        .collect(Collectors.joining("/"));
  }

  /** Returns the folder that a table gives these leading partition values. */
  public static Path defaultFolder(TableDefinition table, List<String> values) {
    return defaultFolder(table.location(), table, values);
  }

  static Path defaultFolder(Path top, TableDefinition table, List<String> values) {
    String relative =
        relativePath(
            table.partitionColumns().stream().map(ColumnDefinition::storedName).toList(), values);
    try {
      return top.resolve(relative);
    } catch (InvalidPathException e) {
      throw Condition.INVALID_PARTITION_VALUE.error(
          "The partition "
              + Quoting.name(relative)
              + " cannot be a folder on this system. If it has letters outside ASCII, run Java in a UTF-8 locale.",
          e);
    }
  }

  /** Returns a partition as SHOW PARTITIONS and messages name it. */
  public static String describe(TableDefinition table, List<String> values) {
    return relativePath(
        table.partitionColumns().stream().map(ColumnDefinition::name).toList(), values);
  }

  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ' || ESCAPED.indexOf(next) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }

  /** Reverses {@link #escape}. A percent sign that starts no escape stands for itself. */
  public static String unescape(String text) {
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '%'
          && i + 2 < text.length()
          && HexFormat.isHexDigit(text.charAt(i + 1))
          && HexFormat.isHexDigit(text.charAt(i + 2))) {
        plain.append((char) HexFormat.fromHexDigits(text, i + 1, i + 3));
        i += 2;
      } else {
        plain.append(text.charAt(i));
      }
    }
    return plain.toString();
  }
}
