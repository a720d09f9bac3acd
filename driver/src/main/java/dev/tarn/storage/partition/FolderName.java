package dev.tarn.storage.partition;

import java.util.Optional;

/** The two sides of a folder's name of the form {@code column=value}, unescaped. */
public record FolderName(String column, String value) {
  public static Optional<FolderName> parse(String name) {
    int equals = name.indexOf('=');
    return equals < 0
        ? Optional.empty()
        : Optional.of(
            new FolderName(
                PartitionPaths.unescape(name.substring(0, equals)),
                PartitionPaths.unescape(name.substring(equals + 1))));
  }
}
