package dev.tarn.planner;

import dev.tarn.api.TarnException;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.expression.Program;
import dev.tarn.spi.Checkpoint;
import dev.tarn.storage.partition.PartitionFilter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns conditions on partition columns into a filter that runs in Java. */
final class PartitionTests {
  private PartitionTests() {}

  static PartitionFilter compile(List<RexNode> conditions, List<RexNode> columns) {
    Predicate<List<@Nullable Object>> test = values -> true;
    Map<Integer, List<Object>> candidates = new HashMap<>();
    for (RexNode condition : conditions) {
      Program program = Program.of(condition);
      int[] inputs = program.inputs().stream().mapToInt(columns::indexOf).toArray();
      test =
          test.and(values -> passes(program, IntStream.of(inputs).mapToObj(values::get).toArray()));
      addCandidates(condition, columns, candidates);
    }
    return new PartitionFilter(test, candidates);
  }

  /** Returns a filter that decides for each partition, and so fails where the condition does. */
  static PartitionFilter exactly(RexNode condition, List<RexNode> columns) {
    Program program = Program.of(condition);
    int[] inputs = program.inputs().stream().mapToInt(columns::indexOf).toArray();
    return new PartitionFilter(
        values ->
            Objects.equals(program.run(IntStream.of(inputs).mapToObj(values::get).toArray()), true),
        compile(Expressions.conjuncts(condition), columns).candidates());
  }

  /** A partition whose test fails is kept, and the query decides whether that failure counts. */
  private static boolean passes(Program condition, @Nullable Object[] values) {
    try {
      return Objects.equals(condition.run(values), true);
    } catch (TarnException undecided) {
      Checkpoint.pass();
      return true;
    }
  }

  private static void addCandidates(
      RexNode condition, List<RexNode> columns, Map<Integer, List<Object>> candidates) {
    if (!(condition instanceof Operation test)
        || !(test.name().equals("=") || test.name().equals("in"))) {
      return;
    }
    List<RexNode> operands = new ArrayList<>(test.getOperands());
    if (test.name().equals("=") && operands.get(0) instanceof Literal) {
      Collections.reverse(operands);
    }
    int column = columns.indexOf(operands.remove(0));
    if (column >= 0 && operands.stream().allMatch(Literal.class::isInstance)) {
      candidates.put(
          column,
          operands.stream()
              .flatMap(literal -> Stream.ofNullable(((Literal) literal).value()))
              .distinct()
              .toList());
    }
  }
}
