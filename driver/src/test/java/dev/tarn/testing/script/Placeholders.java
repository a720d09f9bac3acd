package dev.tarn.testing.script;

import dev.tarn.testing.Repository;
import dev.tarn.testing.s3.TestBucket;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The folders behind a script's placeholders.
 *
 * @param bucket if present, the folders are there instead, under the placeholders' names
 */
public record Placeholders(Path warehouse, Path tmp, TestBucket bucket) {
  private static final String ANY = "(?:file:(?://)?)?\\$\\{(warehouse|tmp|fixtures)}";

  public Placeholders(Path warehouse, Path tmp) {
    this(warehouse, tmp, null);
  }

  /** Returns the lines that an entry expects, without a scheme that a bucket would not have. */
  List<String> expected(ScriptEntry entry) {
    return bucket == null
        ? entry.expected()
        : entry.expected().stream().map(line -> line.replaceAll(ANY, "\\${$1}")).toList();
  }

  String expand(String text) {
    if (bucket != null) {
      return text.replaceAll(ANY, bucket.uri() + "/$1");
    }
    return text.replace("${warehouse}", warehouse.toString())
        .replace("${tmp}", tmp.toString())
        .replace("${fixtures}", Repository.FIXTURES.toString());
  }

  String fold(String text) {
    if (bucket != null) {
      return text.replaceAll(Pattern.quote(bucket.uri()) + "/(warehouse|tmp)", "\\${$1}");
    }
    return text.replace("file:///", "file:/")
        .replace(warehouse.toString(), "${warehouse}")
        .replace(tmp.toString(), "${tmp}");
  }
}
