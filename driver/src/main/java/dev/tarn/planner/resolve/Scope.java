package dev.tarn.planner.resolve;

import dev.tarn.api.Condition;
import dev.tarn.setting.Settings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can use.
 *
 * @param columns the columns that a star stands for
 * @param lookups where a name is sought, in order
 * @param insideAggregates the same, for the arguments of an aggregate
 * @param lambdaDepth how many lambdas enclose the expression
 * @param functionBan why no function of the user's can be called here, if none can
 */
public record Scope(
    List<Attribute> columns,
    List<Lookup> lookups,
    List<Lookup> insideAggregates,
    int lambdaDepth,
    @Nullable FunctionBan functionBan) {
  public static final Scope EMPTY = new Scope(List.of(), List.of(), List.of(), 0, null);

  /** A place where Spark does not put in the body of a SQL function. */
  public record FunctionBan(Condition condition, String place) {}

  public static Scope of(List<Attribute> columns, Settings settings) {
    List<Lookup> lookups = List.of(Lookup.of(columns, settings));
    return new Scope(columns, lookups, lookups, 0, null);
  }

  /** Adds names that apply only where this scope has none. */
  public Scope orElse(Lookup fallback) {
    return new Scope(
        columns,
        join(lookups, List.of(fallback)),
        join(insideAggregates, List.of(fallback)),
        lambdaDepth,
        functionBan);
  }

  /** Adds names that come first, except inside an aggregate, where they come last. */
  public Scope preferring(Lookup first) {
    return new Scope(
        columns,
        join(List.of(first), lookups),
        join(insideAggregates, List.of(first)),
        lambdaDepth,
        functionBan);
  }

  public Scope withoutUserFunctions(String place) {
    return withoutUserFunctions(Condition.UNSUPPORTED_SQL_UDF_USAGE, place);
  }

  public Scope withoutUserFunctions(Condition condition, String place) {
    return new Scope(
        columns, lookups, insideAggregates, lambdaDepth, new FunctionBan(condition, place));
  }

  Scope inAggregate() {
    return new Scope(columns, insideAggregates, insideAggregates, lambdaDepth, functionBan);
  }

  Scope inLambda(Lookup parameters) {
    return new Scope(
        columns,
        join(List.of(parameters), lookups),
        join(List.of(parameters), insideAggregates),
        lambdaDepth + 1,
        functionBan);
  }

  public Optional<Lookup.Match> find(List<String> name) {
    return lookups.stream().flatMap(lookup -> lookup.find(name).stream()).findFirst();
  }

  private static List<Lookup> join(List<Lookup> first, List<Lookup> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
