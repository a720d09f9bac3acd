package dev.tarn.testing.script;

import dev.tarn.testing.Repository;
import java.nio.file.Path;

/** The folders behind a script's placeholders. */
public record Placeholders(Path warehouse, Path tmp) {
  String expand(String text) {
    return text.replace("${warehouse}", warehouse.toString())
        .replace("${tmp}", tmp.toString())
        .replace("${fixtures}", Repository.FIXTURES.toString());
  }

  String fold(String text) {
    return text.replace("file:///", "file:/")
        .replace(warehouse.toString(), "${warehouse}")
        .replace(tmp.toString(), "${tmp}");
  }
}
