package dev.tarn.spi;

import java.util.regex.Pattern;

/** One statement of a batch. */
public record BatchEntry(String sql, Parameters parameters) {
  private static final Pattern INSERT = Pattern.compile("(?i)\\s*INSERT\\b");

  /** Returns whether this is an INSERT, which cannot change how a later statement is read. */
  public boolean isInsert() {
    return INSERT.matcher(sql).lookingAt();
  }
}
