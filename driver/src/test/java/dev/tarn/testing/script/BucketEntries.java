package dev.tarn.testing.script;

import com.google.common.collect.Lists;
import dev.tarn.testing.Repository;
import dev.tarn.testing.s3.TestBucket;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs the entries that start with {@code file} in a bucket. */
final class BucketEntries {
  private BucketEntries() {}

  static List<String> run(ScriptEntry entry, TestBucket bucket) throws IOException {
    String key = keyOf(entry.words().get(2));
    switch (entry.words().get(1)) {
      case "write" -> bucket.put(key, FileEntries.text(entry.body()));
      case "mkdir" -> bucket.put(key + "/", "");
      case "delete" -> delete(key, bucket);
      case "copy" -> {
        String target = keyOf(entry.words().get(3));
        if (key.startsWith("fixtures")) {
          bucket.putAll(target, Repository.FIXTURES.resolveSibling(key));
        } else {
          under(key, bucket).stream()
              .filter(found -> !found.endsWith("/"))
              .forEach(
                  found -> bucket.put(target + found.substring(key.length()), bucket.get(found)));
        }
      }
      case "state" -> {
        return List.of(
            under(key, bucket).isEmpty()
                ? "absent"
                : dataFolders(key, bucket).isEmpty() ? "no data" : "has data");
      }
      case "tree" -> {
        return dataFolders(key, bucket);
      }
      default -> throw new IllegalArgumentException("Unknown entry " + entry.words());
    }
    return List.of();
  }

  private static void delete(String key, TestBucket bucket) {
    Lists.reverse(under(key, bucket)).forEach(bucket::delete);
  }

  private static List<String> dataFolders(String key, TestBucket bucket) {
    return FileEntries.dataFolders(
        under(key, bucket).stream()
            .filter(found -> !found.endsWith("/"))
            .map(found -> Path.of(key).relativize(Path.of(found))));
  }

  private static List<String> under(String key, TestBucket bucket) {
    return bucket.keys(key).stream()
        .filter(found -> found.equals(key) || found.startsWith(key + "/"))
        .toList();
  }

  private static String keyOf(String path) {
    return path.replaceFirst("^\\$\\{(\\w+)}", "$1");
  }
}
