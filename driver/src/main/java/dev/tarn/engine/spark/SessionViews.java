package dev.tarn.engine.spark;

import dev.tarn.engine.spark.cluster.ClusterSession;
import dev.tarn.expression.SparkSql;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Scratch;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The temporary views of one session on the cluster. Recent ones are kept for later statements. */
final class SessionViews {
  private static final int MOST_KEPT = 64;

  private final ClusterSession session;
  private final Scratch scratch;
  private final Map<Object, View> kept = new LinkedHashMap<>(16, 0.75f, true);
  private long count;

  private record View(String name, WorkFolder folder) {}

  SessionViews(ClusterSession session, Scratch scratch) {
    this.session = session;
    this.scratch = scratch;
  }

  /** Returns the statement that makes a view of the files in a folder, whatever their names. */
  static String overFolder(
      String name,
      List<String> columns,
      String format,
      Map<String, String> options,
      Location folder) {
    Map<String, String> all = new TreeMap<>(options);
    all.put("path", folder.uri());
    all.put("__globPaths__", "false");
    // Only this spelling takes a DEFAULT. It makes a temporary view all the same.
    return "CREATE TEMPORARY TABLE %s%s USING %s OPTIONS (%s)"
        .formatted(
            name,
            columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")",
            format,
            all.entrySet().stream()
                .map(
                    option ->
                        SparkSql.string(option.getKey()) + " " + SparkSql.string(option.getValue()))
                .collect(Collectors.joining(", ")));
  }

  String newName() {
    return "tarn_" + count++;
  }

  boolean has(Object key) {
    return kept.containsKey(key);
  }

  /** Returns the name of the view for a key, after making it from a name and an empty folder. */
  String find(Object key, BiConsumer<String, WorkFolder> maker) {
    View view = kept.get(key);
    if (view == null) {
      view = new View(newName(), scratch.newFolder());
      try {
        maker.accept(view.name, view.folder);
      } catch (RuntimeException e) {
        view.folder.discard();
        throw e;
      }
      kept.put(key, view);
    }
    return view.name;
  }

  /** Drops the views that were used longest ago. It must not be called within a statement. */
  void trim(Execution execution) {
    while (kept.size() > MOST_KEPT) {
      View oldest = Objects.requireNonNull(kept.remove(kept.keySet().iterator().next()));
      oldest.folder.discard();
      session.execute("DROP VIEW IF EXISTS " + oldest.name, execution);
    }
  }

  /** Removes the folders of a session that has been lost. */
  void discard() {
    kept.values().forEach(view -> view.folder.discard());
    kept.clear();
  }
}
