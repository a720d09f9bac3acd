package dev.tarn.expression;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The rows that a window function sees. The frame is always spelled out. */
public record Window(List<RexNode> partition, List<SortKey> order, Frame frame) {
  /** The rows from one bound to another, counted as rows or by the value of the order key. */
  public record Frame(boolean countsRows, Bound start, Bound end) {
    Frame map(UnaryOperator<RexNode> change) {
      return new Frame(countsRows, start.map(change), end.map(change));
    }
  }

  /**
   * One end of a frame.
   *
   * @param offset the distance from the current row: INT for rows; for a range, the numeric order
   *     key's own type, INT days for a DATE, or an interval
   * @param micros the length of that interval from each row, where a time zone's calendar sets it
   */
  public record Bound(Edge edge, @Nullable Literal offset, @Nullable RexNode micros) {
    public static final Bound FIRST_ROW = new Bound(Edge.UNBOUNDED_PRECEDING, null);
    public static final Bound CURRENT_ROW = new Bound(Edge.CURRENT_ROW, null);
    public static final Bound LAST_ROW = new Bound(Edge.UNBOUNDED_FOLLOWING, null);

    public Bound(Edge edge, @Nullable Literal offset) {
      this(edge, offset, null);
    }

    private Bound map(UnaryOperator<RexNode> change) {
      return micros == null ? this : new Bound(edge, offset, change.apply(micros));
    }
  }

  /** Where a bound lies. */
  public enum Edge {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }
}
