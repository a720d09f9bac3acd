package dev.tarn.parser.ast;

/** One method for each kind of query, so that the compiler finds one that is not handled. */
public interface QueryVisitor<R> {
  R visit(Query.TableName query);

  R visit(Query.OneRow query);

  R visit(Query.ValueRows query);

  R visit(Query.TableFunction query);

  R visit(Query.Renamed query);

  R visit(Query.Join query);

  R visit(Query.LateralView query);

  R visit(Query.Where query);

  R visit(Query.Select query);

  R visit(Query.Ordered query);

  R visit(Query.Distributed query);

  R visit(Query.Limited query);

  R visit(Query.Combined query);

  R visit(Query.WithQueries query);

  R visit(Query.Pivot query);

  R visit(Query.Unpivot query);

  R visit(Query.Assigned query);
}
