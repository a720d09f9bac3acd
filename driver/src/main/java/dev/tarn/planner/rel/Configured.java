package dev.tarn.planner.rel;

import dev.tarn.setting.Settings;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** The rows of a view whose calls a Spark cluster must resolve under the view's own settings. */
public final class Configured extends SingleRel {
  private final Settings settings;

  public Configured(RelNode input, Settings settings) {
    super(Plans.CLUSTER, Plans.CLUSTER.traitSet(), input);
    this.settings = settings;
  }

  public Settings settings() {
    return settings;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("settings", settings.capturedByView());
  }
}
