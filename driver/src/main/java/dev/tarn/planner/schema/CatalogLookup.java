package dev.tarn.planner.schema;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/** Finds one object without listing the others. The catalog's names ignore case. */
record CatalogLookup<T>(Function<String, Optional<T>> find, Supplier<List<String>> names)
    implements Lookup<T> {
  @Override
  public @Nullable T get(String name) {
    return find.apply(name.toLowerCase(Locale.ROOT)).orElse(null);
  }

  @Override
  public @Nullable Named<T> getIgnoreCase(String name) {
    T found = get(name);
    return found == null ? null : new Named<>(name.toLowerCase(Locale.ROOT), found);
  }

  @Override
  public Set<String> getNames(LikePattern pattern) {
    return names.get().stream()
        .filter(pattern.matcher()::apply)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
