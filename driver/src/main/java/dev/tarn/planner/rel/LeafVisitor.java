package dev.tarn.planner.rel;

/** One method for each kind of leaf, so that the compiler finds one that is not handled. */
public interface LeafVisitor<R> {
  R visit(Scan scan);

  R visit(InlineRows rows);

  R visit(Range range);

  R visit(NamedScan named);

  R visit(HeldScan held);
}
