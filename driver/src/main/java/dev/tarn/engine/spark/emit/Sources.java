package dev.tarn.engine.spark.emit;

import dev.tarn.planner.rel.Leaf;
import dev.tarn.setting.Settings;
import java.util.List;

/** Gives a query the things that it reads, each as an item of a FROM clause. */
public interface Sources {
  /** Returns the rows of a leaf, with at least the columns at these indexes under their names. */
  String leaf(Leaf leaf, List<Integer> used);

  /** Returns the rows of a query that is resolved under other settings. */
  String view(String query, Settings settings);
}
