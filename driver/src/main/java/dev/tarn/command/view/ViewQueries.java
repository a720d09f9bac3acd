package dev.tarn.command.view;

import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.parser.Bindings;
import dev.tarn.parser.SqlText;
import dev.tarn.planner.Plan;
import dev.tarn.setting.Settings;

/** Resolves the queries of views that are being made or changed. */
public record ViewQueries(Names names, Queries queries, Settings settings) {
  ViewQuery resolve(Plan.Reference view, String text) {
    Plan plan = queries.resolver().plan(SqlText.query(text, settings, Bindings.NONE));
    return new ViewQuery(view, text, plan, names, settings);
  }
}
