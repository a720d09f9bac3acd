package dev.tarn.planner.resolve;

import dev.tarn.api.BoundedStringType;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.function.OperationBuilder;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The spaces that make CHAR values of one length, and equal to the same text without them. */
public final class CharPadding {
  private CharPadding() {}

  /** Pads a column whose files another program may have written without the spaces. */
  public static RexNode padStored(RexNode value, DataType declared) {
    return declared instanceof BoundedStringType type && type.padded()
        ? padTo(value, type.length())
        : value;
  }

  /** Pads the CHAR columns and the constant strings of a comparison to the longest of them. */
  static List<Term> alignForComparison(List<Term> operands) {
    if (operands.stream().noneMatch(CharPadding::isChar)
        || !operands.stream().allMatch(operand -> isChar(operand) || isConstantText(operand))) {
      return operands;
    }
    int longest = operands.stream().mapToInt(CharPadding::length).max().orElseThrow();
    return operands.stream()
        .map(
            operand ->
                length(operand) == longest ? operand : operand.with(padTo(operand.node(), longest)))
        .toList();
  }

  public static String pad(String text, int length) {
    return text + " ".repeat(Math.max(0, length - text.codePointCount(0, text.length())));
  }

  private static RexNode padTo(RexNode value, int length) {
    return new OperationBuilder("pad_char", SimpleType.STRING, List.of(value, Literal.of(length)))
        .sql("CASE WHEN length($0) < $1 THEN rpad($0, $1, ' ') ELSE $0 END")
        .spark("CASE WHEN length($0) < $1 THEN rpad($0, $1, ' ') ELSE $0 END")
        .java(arguments -> pad(arguments.asString(0), length));
  }

  private static boolean isChar(Term term) {
    return term.column() != null
        && term.column().field().dataType() instanceof BoundedStringType type
        && type.padded();
  }

  private static boolean isConstantText(Term term) {
    return term.type() == SimpleType.STRING && Expressions.isConstant(term.node());
  }

  private static int length(Term term) {
    if (term.column() != null
        && term.column().field().dataType() instanceof BoundedStringType type) {
      return type.length();
    }
    return Expressions.evaluate(term.node()) instanceof String text
        ? text.codePointCount(0, text.length())
        : 0;
  }
}
